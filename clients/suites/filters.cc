#include "clients/suites/filters.h"

#include <fnmatch.h>
#include <algorithm>

namespace frameproof {

bool Selects(const std::vector<std::string>& filters, const std::string& name) {
  return filters.empty() || std::ranges::any_of(filters, [&](const std::string& filter) {
           return filter == name || fnmatch(filter.c_str(), name.c_str(), 0) == 0;
         });
}

bool MayHoldSelected(const std::vector<std::string>& filters, const std::string& name) {
  return Selects(filters, name) || std::ranges::any_of(filters, [&](const std::string& filter) {
           for (size_t slash = 0; (slash = filter.find('/', slash + 1)) != std::string::npos;) {
             if (Selects({filter.substr(0, slash)}, name)) return true;
           }
           return filter.find('*') != std::string::npos &&
                  Selects({filter.substr(0, filter.find('*') + 1)}, name);
         });
}

}  // namespace frameproof
