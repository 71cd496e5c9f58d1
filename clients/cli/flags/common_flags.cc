#include "clients/cli/flags/common_flags.h"

#include "renderer/base/status.h"

namespace frameproof {

void AddCommonFlags(Command command, CommonFlags& flags) {
  command.Switch("--json", flags.json, "Print the result as ProtoJSON");
  for (const Flag option : {
           command.Option("--server", flags.server.address, "ADDR",
                          "HOST:PORT, unix:PATH or any gRPC target"),
           command.Option("--token-file", flags.server.token_file, "FILE",
                          "Its token, unless FRAMEPROOF_TOKEN has it"),
           command.Switch("--tls", flags.server.tls, "Use TLS even on loopback"),
           command.Option("--tls-ca", flags.server.tls_ca, "FILE",
                          "Trust this certificate, not the system's"),
           command.Switch("--plaintext", flags.server.plaintext, "Use no TLS even beyond loopback")
               .Excludes("--tls")
               .Excludes("--tls-ca"),
       }) {
    option.Group("A daemon");
  }
}

void AddPublishFlags(Command command, PublishFlags& flags) {
  command.Switch("--publish", flags.publish, "Store the run for review, and print its link")
      .Group("A daemon");
  for (const Flag option : {
           command.Option("--history", flags.history, "ADDR",
                          "In this daemon, if --server keeps no history"),
           command.Option("--project", flags.revision.project, "NAME",
                          "By default, the git remote as HOST/OWNER/REPOSITORY"),
           command.Option("--branch", flags.revision.branch, "NAME",
                          "By default, what the CI system or git says"),
           command.Option("--commit", flags.revision.commit, "ID", "Likewise"),
           command.Option("--base-branch", flags.revision.base_branch, "NAME",
                          "Likewise: the branch that it is to be merged into"),
           command.Option("--pull-request", flags.revision.pull_request, "N", "Likewise")
               .Range(1, INT32_MAX),
       }) {
    option.Group("A daemon").Needs("--publish").Utf8();
  }
}

void AddSuiteFlags(Command command, SuiteFlags& flags, const char* filter_help) {
  AddCommonFlags(command, flags);
  command.Option("suites", flags.suites, "SUITE|DIR", "By default, every suite below this folder");
  command.Option("--filter", flags.filters, "GLOB", filter_help);
  command
      .Option("--jobs", flags.jobs, "N",
              "Cases at once; by default the cores, and 8 or more with --server")
      .Range(1, 1024);
  command
      .Option("--variant", flags.variants, "NAME",
              "Use the goldens of this GPU or platform, where it has its own")
      .Utf8();
}

absl::StatusOr<std::string> VariantOf(const SuiteFlags& flags) {
  if (flags.variants.empty()) return "";
  // A script's unset variable must not lead to the shared goldens.
  if (flags.variants.size() > 1 || flags.variants[0].empty())
    return Invalid("--variant: give one name");
  return flags.variants[0];
}

}  // namespace frameproof
