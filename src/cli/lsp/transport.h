#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

#include "report/json/json_value.h"

/// The language server.
namespace everypath::cli::lsp {

using report::Json;

/// A message that cannot be followed. The client hears why, and the server goes on.
class ProtocolError : public std::runtime_error {
 public:
  // The codes of JSON-RPC and of the protocol.
  static constexpr int kParse = -32700;
  static constexpr int kInvalidRequest = -32600;
  static constexpr int kMethodNotFound = -32601;
  static constexpr int kInvalidParams = -32602;
  static constexpr int kInternal = -32603;
  static constexpr int kNotInitialized = -32002;

  ProtocolError(int code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

/// JSON-RPC messages on standard input and output, each after a header with its length.
class Transport {
 public:
  /// Takes in what has arrived, and waits if nothing has. False once the client has gone.
  bool receive();
  /// The next whole message, if there is one. Throws `ProtocolError` for one that is malformed,
  /// which is then passed over.
  std::optional<Json> next();
  static void send(Json message);

 private:
  bool read_header();

  std::string buffer_;
  std::optional<std::size_t> length_;  // of the message whose header has been read
  std::size_t refused_bytes_ = 0;      // that are still to come
};

}  // namespace everypath::cli::lsp
