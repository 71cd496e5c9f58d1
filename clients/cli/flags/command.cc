#include "clients/cli/flags/command.h"

#include <CLI/CLI.hpp>
#include <optional>
#include "renderer/base/unicode.h"
#include "renderer/base/version.h"

namespace frameproof {
namespace {

// CLI11 would read 010 as octal.
std::string Decimal(std::string number) {
  const size_t first = number.starts_with('-') ? 1 : 0;
  while (number.size() > first + 1 && number[first] == '0') number.erase(first, 1);
  return number;
}

CLI::App* AddSubcommand(CLI::App& parent, const char* name, const char* summary,
                        const char* example) {
  return parent.add_subcommand(name, summary)->footer(absl::StrCat("Example:\n  ", example));
}

}  // namespace

Flag Flag::NotEmpty() const {
  return Flag(
      option_->check([](const std::string& value) { return value.empty() ? "it is empty" : ""; }));
}

Flag Flag::Required() const { return Flag(option_->required()); }
Flag Flag::Needs(const char* other) const { return Flag(option_->needs(other)); }
Flag Flag::Excludes(const char* other) const { return Flag(option_->excludes(other)); }
Flag Flag::Group(const char* heading) const { return Flag(option_->group(heading)); }

Flag Flag::Utf8() const {
  const auto problem = [](const std::string& text) {
    return IsUtf8(text) ? "" : "it is not UTF-8";
  };
  return Flag(option_->check(CLI::Validator(problem, "")));
}

Flag Flag::OneOf(const std::vector<std::string>& words) const {
  return Flag(option_->check(CLI::IsMember(words)));
}

Flag Flag::Range(int64_t least, int64_t most) const {
  return Flag(option_->check(CLI::Range(least, most).description("")));
}

Flag Flag::RangeInHelp(int64_t least, int64_t most) const {
  return Flag(option_->check(CLI::Range(least, most)));
}

Outcome Command::RunProgram(int argc, char** argv, const char* summary, const char* footer,
                            const std::function<void(Command program)>& declare) {
  CLI::App app(summary, "frameproof");
  app.require_subcommand(1);
  app.set_version_flag("--version", kVersion);
  app.footer(footer);
  Action chosen;
  declare(Command(&app, &chosen));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::kHolds : Exit::kError;
  }
  return chosen();
}

Command Command::AddGroup(const char* name, const char* summary, const char* example) const {
  return {AddSubcommand(*app_, name, summary, example)->require_subcommand(1), chosen_};
}

Command Command::AddAction(const char* name, const char* summary, const char* example,
                           Action action) const {
  CLI::App* command = AddSubcommand(*app_, name, summary, example);
  command->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
  return {command, chosen_};
}

Flag Command::Switch(const char* name, bool& value, const char* help) const {
  return Flag(app_->add_flag(name, value, help));
}

template <typename Value>
Flag Command::Option(const char* name, Value& value, const char* form, const char* help) const {
  CLI::Option* option = app_->add_option(name, value, help)->type_name(form);
  if (name[0] == '-') option->allow_extra_args(false);
  if (absl::string_view(form) == "N" || absl::string_view(form) == "MS") option->transform(Decimal);
  return Flag(option);
}

template Flag Command::Option(const char*, std::string&, const char*, const char*) const;
template Flag Command::Option(const char*, std::vector<std::string>&, const char*,
                              const char*) const;
template Flag Command::Option(const char*, int32_t&, const char*, const char*) const;
template Flag Command::Option(const char*, uint32_t&, const char*, const char*) const;
template Flag Command::Option(const char*, std::optional<int32_t>&, const char*, const char*) const;
template Flag Command::Option(const char*, std::optional<int64_t>&, const char*, const char*) const;

}  // namespace frameproof
