#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace everypath::workers {

/// One end of a socket between a supervisor and a worker.
class Channel {
 public:
  enum class Kind : std::uint8_t {
    // To a worker. It answers each with `kReply` or `kFault`, perhaps after some `kReport`s.
    kWork,
    kPrepare,
    kFork,  // a channel follows, for the new worker. The reply is its process ID
    kReap,  // the reply is the status of that process
    // From a worker.
    kReport,
    kReply,
    kFault,
  };
  struct Message {
    Kind kind = Kind::kReply;
    std::string body;
  };

  /// Throws `std::system_error`.
  static std::pair<std::unique_ptr<Channel>, std::unique_ptr<Channel>> make_pair();

  /// Takes the descriptor over.
  explicit Channel(int descriptor);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// For a new process: a socket tells that its other end is gone only if nobody else holds that.
  void close_all_others() const;

  /// A message as it goes over the socket.
  static std::string framed(Kind kind, std::string_view body);
  /// Gives whether the other end was there.
  bool send(Kind kind, std::string_view body = {}) const;
  /// Waits for a whole message. Absent once the other end is gone.
  [[nodiscard]] std::optional<Message> receive() const;

  bool send_channel(const Channel& channel) const;
  /// Null if none came.
  [[nodiscard]] std::unique_ptr<Channel> receive_channel() const;

 private:
  int descriptor_;
};

}  // namespace everypath::workers
