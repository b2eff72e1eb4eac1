#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "workers/channel.h"
#include "workers/limits.h"

namespace everypath::workers {

/// Sends a message ahead of the reply, so that it outlives the worker.
using Reporter = std::function<void(std::string_view)>;

/// What workers do. These run on a copy of the memory that the process had when it started them.
/// After an exception the worker ends.
struct Service {
  /// Gives the reply to a request.
  std::function<std::string(std::string_view request, const Reporter& report)> work;
  /// Optional: does the part of the first request that others share, such as an import.
  std::function<void(std::string_view request)> prepare{};
};

/// A process that serves one request at a time, as its supervisor sees it.
class Worker {
 public:
  /// Forks `parent`, which must be idle and outlive the new one. Where that is null or dead, it
  /// forks this process. Throws `std::system_error`.
  Worker(const Service& service, const Worker* parent);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { end(); }

  [[nodiscard]] const Channel& channel() const { return *channel_; }
  void signal(int number) const;
  /// Kills it unless it has ended, and gives how it did.
  Loss end();

 private:
  std::unique_ptr<Channel> channel_;
  const Worker* parent_ = nullptr;
  pid_t id_ = -1;
};

}  // namespace everypath::workers
