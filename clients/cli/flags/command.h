#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>
#include "clients/cli/output/exit.h"

// NOLINTNEXTLINE(readability-identifier-naming): it is CLI11's.
namespace CLI {
class App;
class Option;
}  // namespace CLI

// Declares commands and their flags. It hides CLI11, which is too slow to compile for each command.
namespace frameproof {

// A declared flag. Each method adds a rule, and returns the flag so that calls can be chained.
class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}

  Flag Required() const;
  // For a flag whose absence changes the command, so that an unset shell variable can't drop it.
  Flag NotEmpty() const;
  // `other` must already be declared.
  Flag Needs(const char* other) const;
  Flag Excludes(const char* other) const;
  // Lists it under this heading of the help.
  Flag Group(const char* heading) const;
  // For text that goes into a request.
  Flag Utf8() const;
  Flag OneOf(const std::vector<std::string>& words) const;
  Flag Range(int64_t least, int64_t most) const;
  // The same, and the help shows the range.
  Flag RangeInHelp(int64_t least, int64_t most) const;

 private:
  CLI::Option* option_;
};

// The program, or one of its commands, while it is being declared.
class Command {
 public:
  // Declares the program with `declare`, parses the arguments, and runs the command they name.
  static Outcome RunProgram(int argc, char** argv, const char* summary, const char* footer,
                            const std::function<void(Command program)>& declare);

  // A command that does nothing but hold others.
  Command AddGroup(const char* name, const char* summary, const char* example) const;

  // Returns the new command, and the flags that `run` will be given.
  template <typename Flags>
  std::pair<Command, Flags&> Add(const char* name, const char* summary, const char* example,
                                 Outcome (*run)(const Flags&)) const {
    const auto flags = std::make_shared<Flags>();
    return {AddAction(name, summary, example, [flags, run] { return run(*flags); }), *flags};
  }

  // A flag with a value, or a positional argument if `name` has no dash. `form` stands for the
  // value in the help. A list takes one value each time that its flag is given. command.cc lists
  // the types that `value` may have.
  template <typename Value>
  Flag Option(const char* name, Value& value, const char* form, const char* help) const;
  // A flag without a value.
  Flag Switch(const char* name, bool& value, const char* help) const;

 private:
  using Action = std::function<Outcome()>;

  Command(CLI::App* app, Action* chosen) : app_(app), chosen_(chosen) {}
  Command AddAction(const char* name, const char* summary, const char* example,
                    Action action) const;

  CLI::App* app_;
  Action* chosen_;
};

}  // namespace frameproof
