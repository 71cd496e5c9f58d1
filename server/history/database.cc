#include "server/history/database.h"

#include <sqlite3.h>

#include <cerrno>
#include <system_error>

namespace frameproof {

// Not ResourceExhausted, which tells a client that waiting will help.
absl::Status DiskError(int error) {
  if (error == ENOSPC || error == EDQUOT) {
    return absl::FailedPreconditionError(
        "the daemon's disk is full, so nothing was stored; free some space there");
  }
  return absl::FailedPreconditionError(
      absl::StrCat("the daemon can't use its disk: ", std::generic_category().message(error)));
}

Database::Rows::~Rows() {
  if (statement_ == nullptr) return;
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
}

bool Database::Rows::Next() {
  if (!database_.error_.ok()) return false;
  const int code = sqlite3_step(statement_);
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.Check(code);
  return code == SQLITE_ROW;
}

int64_t Database::Rows::Number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

absl::string_view Database::Rows::Text(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Rows::Parse(int column, google::protobuf::MessageLite& out) const {
  const absl::string_view bytes = Text(column);
  if (!out.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    database_.Check(SQLITE_CORRUPT);
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(const std::string& path) {
  std::unique_ptr<Database> database(new Database);
  database->Check(sqlite3_open(path.c_str(), &database->connection_));
  // A backup holds the lock for as long as it takes to copy the file.
  sqlite3_busy_timeout(database->connection_, 3'600'000);
  RETURN_IF_ERROR(database->error_);
  return database;
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

absl::Status Database::RunScript(const std::string& sql) {
  if (error_.ok()) Check(sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr));
  return error_;
}

absl::Status Database::CopyFrom(Database& source) {
  sqlite3_backup* backup = sqlite3_backup_init(connection_, "main", source.connection_, "main");
  // In one step, since a write between two would start it again.
  const int code = backup == nullptr ? SQLITE_ERROR : sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  return code == SQLITE_DONE ? absl::OkStatus() : Invalid(sqlite3_errstr(code));
}

void Database::RollBack(Database* database) {
  if (sqlite3_get_autocommit(database->connection_) == 0)
    sqlite3_exec(database->connection_, "ROLLBACK", nullptr, nullptr, nullptr);
}

sqlite3_stmt* Database::Prepare(const std::string& sql) {
  if (!error_.ok()) return nullptr;
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr)
    Check(sqlite3_prepare_v2(connection_, sql.c_str(), -1, &statement, nullptr));
  return statement;
}

void Database::Bind(sqlite3_stmt* statement, int index, int64_t number) {
  Check(sqlite3_bind_int64(statement, index, number));
}

// A null pointer would bind NULL.
void Database::Bind(sqlite3_stmt* statement, int index, absl::string_view text) {
  Check(sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Database::Bind(sqlite3_stmt* statement, int index, Blob blob) {
  Check(sqlite3_bind_blob64(statement, index, blob.bytes.empty() ? "" : blob.bytes.data(),
                            blob.bytes.size(), SQLITE_TRANSIENT));
}

void Database::Bind(sqlite3_stmt* statement, int index,
                    const google::protobuf::MessageLite& message) {
  Bind(statement, index, Blob{message.SerializeAsString()});
}

void Database::Check(int code) {
  if (code == SQLITE_OK || !error_.ok()) return;
  int system_error = code == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(connection_);
  if (system_error == 0)
    sqlite3_file_control(connection_, "main", SQLITE_FCNTL_LAST_ERRNO, &system_error);
  if (code == SQLITE_FULL || (code == SQLITE_IOERR && system_error != 0)) {
    error_ = DiskError(system_error);
    return;
  }
  const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
  error_ = {damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kFailedPrecondition,
            absl::StrCat("the history's database: ", sqlite3_errstr(code))};
}

}  // namespace frameproof
