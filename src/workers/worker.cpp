#include "workers/worker.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <exception>
#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include "workers/last_words.h"

namespace everypath::workers {
namespace {

using Kind = Channel::Kind;

std::optional<int> reap(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

[[noreturn]] void serve(const Service& service, const Channel& channel);

/// Gives the new process, or -1.
pid_t fork_worker(const Service& service, const Channel& channel) {
  const pid_t child = fork();
  if (child == 0) serve(service, channel);
  return child;
}

std::string answer(const Service& service, const Channel& channel, const Channel::Message& order) {
  if (order.kind == Kind::kWork) {
    return service.work(order.body,
                        [&](std::string_view report) { channel.send(Kind::kReport, report); });
  }
  if (order.kind == Kind::kFork) {
    const std::unique_ptr<Channel> given = channel.receive_channel();
    return std::to_string(given ? fork_worker(service, *given) : -1);
  }
  if (order.kind == Kind::kReap) return std::to_string(reap(std::stoi(order.body)).value_or(-1));
  service.prepare(order.body);
  return "";
}

/// It never returns into the supervisor's code, and runs none of its destructors.
void serve(const Service& service, const Channel& channel) {
  channel.close_all_others();
  enforce_limits(channel.descriptor());
  try {
    while (const std::optional<Channel::Message> order = channel.receive())
      channel.send(Kind::kReply, answer(service, channel, *order));
  } catch (const LimitReached& reached) {
    give_up_at(reached.limit());
  } catch (const std::bad_alloc&) {
    give_up_at(Limit::kMemory);
  } catch (const std::exception& fault) {
    say_last_words(channel.descriptor());
    channel.send(Kind::kFault, fault.what());
  } catch (...) {
    channel.send(Kind::kFault, "an exception of no known type");
  }
  _exit(0);
}

std::optional<int> number_from(const Channel& channel) {
  const std::optional<Channel::Message> reply = channel.receive();
  const int number = reply && reply->kind == Kind::kReply ? std::stoi(reply->body) : -1;
  return number < 0 ? std::nullopt : std::optional(number);
}

}  // namespace

Worker::Worker(const Service& service, const Worker* parent) {
  if (parent) {
    auto [ours, theirs] = Channel::make_pair();
    const Channel& to_parent = parent->channel();
    const bool is_sent = to_parent.send(Kind::kFork) && to_parent.send_channel(*theirs);
    if (const std::optional<int> child = is_sent ? number_from(to_parent) : std::nullopt) {
      channel_ = std::move(ours);
      parent_ = parent;
      id_ = *child;
      return;
    }
  }
  auto [ours, theirs] = Channel::make_pair();
  channel_ = std::move(ours);
  id_ = fork_worker(service, *theirs);
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
}

void Worker::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

Loss Worker::end() {
  if (id_ < 0) return {};
  signal(SIGKILL);
  const pid_t id = std::exchange(id_, -1);
  if (!parent_) return loss_from(reap(id));
  const bool is_sent = parent_->channel().send(Kind::kReap, std::to_string(id));
  return loss_from(is_sent ? number_from(parent_->channel()) : std::nullopt);
}

}  // namespace everypath::workers
