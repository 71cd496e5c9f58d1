#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "google/protobuf/message_lite.h"
#include "renderer/base/status.h"

struct sqlite3;
struct sqlite3_stmt;

namespace frameproof {

// Bytes that aren't text.
struct Blob {
  absl::string_view bytes;
};

// One connection to SQLite. Statements run inside Read or Write, which threads take in turn. After
// one fails, the rest do nothing and give no rows, and the transaction ends with that error.
class Database {
 public:
  class Rows {
   public:
    Rows(Database& database, sqlite3_stmt* statement)
        : database_(database), statement_(statement) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    bool Next();
    int64_t Number(int column) const;
    // Lasts until Next.
    absl::string_view Text(int column) const;
    void Parse(int column, google::protobuf::MessageLite& out) const;

   private:
    Database& database_;
    sqlite3_stmt* statement_;
  };

  static absl::StatusOr<std::unique_ptr<Database>> Open(const std::string& path);
  ~Database();

  // Each gives what work() returns, a Status or a StatusOr, and commits only if that is OK.
  template <typename Work>
  auto Read(Work work) {
    return Transact("BEGIN", work);
  }
  template <typename Work>
  auto Write(Work work) {
    return Transact("BEGIN IMMEDIATE", work);
  }

  // Values are numbers, text, Blobs or messages.
  template <typename... Values>
  Rows Query(const std::string& sql, const Values&... values) {
    sqlite3_stmt* statement = Prepare(sql);
    [[maybe_unused]] int index = 0;
    if (statement != nullptr) (Bind(statement, ++index, values), ...);
    return {*this, statement};
  }

  // Gives the first column of the first row, if there is one.
  template <typename... Values>
  std::optional<int64_t> Run(const std::string& sql, const Values&... values) {
    Rows rows = Query(sql, values...);
    if (!rows.Next()) return std::nullopt;
    const int64_t first = rows.Number(0);
    // A statement that writes reports some failures only at its end.
    while (rows.Next()) continue;
    return first;
  }

  // It may run outside a transaction too.
  absl::Status RunScript(const std::string& sql);
  // Becomes a copy of `source`, whose writers wait meanwhile. Neither may be in use by another
  // thread, or in a transaction.
  absl::Status CopyFrom(Database& source);

 private:
  Database() = default;

  template <typename Work, typename Result = std::invoke_result_t<Work>>
  Result Transact(const char* begin, Work& work) {
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<Database, void (*)(Database*)> ending(this, RollBack);
    error_ = absl::OkStatus();
    Run(begin);
    Result result = work();
    if (result.ok()) Run("COMMIT");
    if (!error_.ok()) return error_;
    return result;
  }

  static void RollBack(Database* database);
  sqlite3_stmt* Prepare(const std::string& sql);
  void Bind(sqlite3_stmt* statement, int index, int64_t number);
  void Bind(sqlite3_stmt* statement, int index, absl::string_view text);
  void Bind(sqlite3_stmt* statement, int index, Blob blob);
  void Bind(sqlite3_stmt* statement, int index, const google::protobuf::MessageLite& message);
  void Check(int code);

  std::mutex mutex_;
  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*> statements_;
  absl::Status error_;
};

// For a write that failed with this errno.
absl::Status DiskError(int error);

}  // namespace frameproof
