#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "workers/limits.h"
#include "workers/worker.h"

namespace everypath::workers {

/// The cores that this process may use.
unsigned available_cores();

/// One request, with what the supervisor's process does about it. These may submit more tasks.
struct Task {
  /// Gives the request when its turn has come, or nothing if it needs no worker after all.
  std::function<std::optional<std::string>()> begin;
  std::function<void(std::string_view)> on_reply;
  std::function<void(const Loss&)> on_loss;  // in place of a reply
  std::function<void(std::string_view)> on_report{};
  /// Tasks with one affinity repeat each other's work unless they go to one worker.
  std::string affinity{};
};

/// Hands tasks to long-lived worker processes, which it starts as they are needed. One that crashes
/// or passes a limit costs its task, and is replaced. Destroying it kills them all. Tasks begin in
/// order, but a worker passes over those with the affinity of another's for as long as it can.
///
/// If the service can prepare, one process does that and nothing else, and the workers are forked
/// from it. So they share its memory, and the supervisor is safe from what it runs.
class Supervisor {
 public:
  /// Once `interrupt` is set, tasks that have not begun are dropped and busy workers get `SIGINT`.
  Supervisor(Service service, unsigned most_workers, const std::atomic<bool>* interrupt = nullptr);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  void submit(Task task) { waiting_.push_back(std::move(task)); }
  [[nodiscard]] bool is_idle() const;

  /// Begins tasks, and takes in what workers send within a moment. It returns sooner, and true, if
  /// `descriptor` can be read. Throws `std::system_error` if no worker can be started.
  bool wait(int descriptor = -1);
  /// Waits until it is idle.
  void finish();

 private:
  struct Assignment {
    Task task;
    std::string request;
  };
  struct Post {
    std::unique_ptr<Worker> worker;
    std::optional<Assignment> assignment;
    bool is_preparing = false;
    std::string affinity{};  // of its latest task
  };

  [[nodiscard]] bool has_room() const;
  /// The one for the worker that `hand_out` will choose.
  Task take_next_task();
  void begin_tasks();
  /// Gives whether a worker took it.
  bool hand_out(Assignment& assignment);
  void hear(std::list<Post>::iterator post);
  void pass_on_interrupt();

  Service service_;
  unsigned most_workers_;
  const std::atomic<bool>* interrupt_;
  std::optional<std::chrono::steady_clock::time_point> interrupted_at_;
  std::deque<Task> waiting_;
  std::optional<Assignment> begun_;  // it goes to the next worker that is free
  bool has_tried_to_prepare_ = false;
  std::unique_ptr<Worker> prepared_;
  std::list<Post> posts_;
};

}  // namespace everypath::workers
