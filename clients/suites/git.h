#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "clients/files/local_files.h"

// Runs git, with no shell.
namespace frameproof {

// The top of the checkout that holds `path`, as an absolute path without links.
std::optional<fs::path> CheckoutOf(const fs::path& path);

// That of the working directory; or that directory, outside a checkout.
fs::path TopOfCheckout();

// Runs git in `folder` on `input`, and gives its output to `read`, which must read all of it or
// fail. If git fails, the error has its message.
absl::Status RunGit(const fs::path& folder, std::vector<std::string> arguments,
                    absl::string_view input, const std::function<absl::Status(FILE* output)>& read);

// What git prints, without the last line's end.
absl::StatusOr<std::string> AskGit(const fs::path& folder, std::vector<std::string> arguments);

// The text up to the next `end`, which is read too. Nothing, once the output has ended.
std::optional<std::string> ReadUntil(FILE* output, char end);

}  // namespace frameproof
