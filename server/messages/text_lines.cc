#include "server/messages/text_lines.h"

#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace frameproof {
namespace {

using Tokenizer = google::protobuf::io::Tokenizer;

// Splits a file as the parser does.
class Tokens final : private google::protobuf::io::ErrorCollector {
 public:
  explicit Tokens(absl::string_view text)
      : stream_(text.data(), static_cast<int>(text.size())), tokenizer_(&stream_, this) {
    tokenizer_.set_allow_f_after_float(true);
    tokenizer_.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
    Skip();
  }

  const Tokenizer::Token& next() { return tokenizer_.current(); }
  int line() { return next().line + 1; }
  bool ended() { return next().type == Tokenizer::TYPE_END; }
  void Skip() { tokenizer_.Next(); }

  bool Take(absl::string_view symbol) {
    if (next().text != symbol) return false;
    Skip();
    return true;
  }

 private:
  // The parser reports them.
  void AddError(int /*line*/, int /*column*/, const std::string& /*what*/) override {}

  google::protobuf::io::ArrayInputStream stream_;
  Tokenizer tokenizer_;
};

void ReadFields(Tokens& tokens, FieldLines::Node message, FieldLines& out);

void ReadValue(Tokens& tokens, FieldLines::Node item, FieldLines& out) {
  if (tokens.Take("{") || tokens.Take("<")) {
    ReadFields(tokens, item, out);
    return;
  }
  tokens.Take("-");
  tokens.Skip();
  // Strings in a row are one value.
  while (tokens.next().type == Tokenizer::TYPE_STRING) tokens.Skip();
}

void ReadFields(Tokens& tokens, FieldLines::Node message, FieldLines& out) {
  while (!tokens.ended() && !tokens.Take("}") && !tokens.Take(">")) {
    const int line = tokens.line();
    const FieldLines::Node field = out.AddField(message, tokens.next().text, line);
    tokens.Skip();
    tokens.Take(":");
    if (tokens.Take("[")) {
      for (; !tokens.ended() && !tokens.Take("]"); tokens.Take(","))
        ReadValue(tokens, out.AddItem(field, tokens.line()), out);
    } else {
      ReadValue(tokens, out.AddItem(field, line), out);
    }
    if (!tokens.Take(",")) tokens.Take(";");
  }
}

}  // namespace

FieldLines TextFieldLines(absl::string_view text) {
  FieldLines lines;
  Tokens tokens(text);
  ReadFields(tokens, FieldLines::kRoot, lines);
  return lines;
}

int LineOfTokenBefore(absl::string_view text, int line, int column) {
  int found = 1;
  for (Tokens tokens(text); !tokens.ended(); tokens.Skip()) {
    if (std::pair(tokens.next().line, tokens.next().column) >= std::pair(line, column)) break;
    found = tokens.line();
  }
  return found;
}

}  // namespace frameproof
