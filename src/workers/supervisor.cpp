#include "workers/supervisor.h"

#include <poll.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "support/ranges.h"

namespace everypath::workers {
namespace {

/// An interrupt that comes just before a wait does not end it.
constexpr int kLongestWaitInMilliseconds = 50;
/// A worker that computes ends by itself. This is for one that is blocked.
constexpr std::chrono::seconds kPatienceAfterAnInterrupt{5};
constexpr std::ptrdiff_t kMostTasksPassedOver = 1'000;

}  // namespace

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

Supervisor::Supervisor(Service service, unsigned most_workers, const std::atomic<bool>* interrupt)
    : service_(std::move(service)),
      most_workers_(std::max(most_workers, 1U)),
      interrupt_(interrupt) {}

Supervisor::~Supervisor() {
  for (const Post& post : posts_) post.worker->signal(SIGKILL);  // so that they end side by side
}

bool Supervisor::is_idle() const {
  return waiting_.empty() && !begun_ &&
         std::ranges::none_of(posts_, [](const Post& post) { return post.assignment.has_value(); });
}

bool Supervisor::has_room() const {
  if (std::ranges::any_of(posts_, &Post::is_preparing)) return false;
  return posts_.size() < most_workers_ ||
         std::ranges::any_of(posts_, [](const Post& post) { return !post.assignment; });
}

Task Supervisor::take_next_task() {
  const auto taker =
      std::ranges::find_if(posts_, [](const Post& post) { return !post.assignment; });
  const auto suits = [&](const Task& task) {
    if (task.affinity.empty() || (taker != posts_.end() && taker->affinity == task.affinity))
      return true;
    return !contains(posts_, task.affinity, &Post::affinity);
  };
  const auto horizon = waiting_.begin() + std::min(std::ssize(waiting_), kMostTasksPassedOver);
  auto next = std::find_if(waiting_.begin(), horizon, suits);
  if (next == horizon) next = waiting_.begin();
  Task task = std::move(*next);
  waiting_.erase(next);
  return task;
}

void Supervisor::begin_tasks() {
  while (has_room()) {
    if (begun_) {
      if (hand_out(*begun_)) begun_.reset();
      continue;
    }
    if (waiting_.empty() || (interrupt_ && *interrupt_)) return;
    Task task = take_next_task();
    if (std::optional<std::string> request = task.begin())
      begun_ = {std::move(task), std::move(*request)};
  }
}

bool Supervisor::hand_out(Assignment& assignment) {
  auto post = std::ranges::find_if(posts_, [](const Post& each) { return !each.assignment; });
  const bool is_new = post == posts_.end();
  if (is_new) {
    try {
      post = posts_.insert(post, {std::make_unique<Worker>(service_, prepared_.get())});
    } catch (const std::system_error&) {
      if (posts_.empty()) throw;
      most_workers_ = static_cast<unsigned>(posts_.size());  // fewer will do
      return false;
    }
    // With one worker or one task, there is nobody to share with.
    post->is_preparing = !std::exchange(has_tried_to_prepare_, true) && service_.prepare &&
                         most_workers_ > 1 && !waiting_.empty();
  }
  const auto kind = post->is_preparing ? Channel::Kind::kPrepare : Channel::Kind::kWork;
  if (!post->worker->channel().send(kind, assignment.request) && !is_new) {
    posts_.erase(post);  // it died while it was idle
    return false;
  }
  post->affinity = assignment.task.affinity;
  post->assignment = std::move(assignment);
  return true;
}

void Supervisor::hear(std::list<Post>::iterator post) {
  const std::optional<Channel::Message> message = post->worker->channel().receive();
  if (message && message->kind == Channel::Kind::kReport) {
    if (const auto& on_report = post->assignment->task.on_report) on_report(message->body);
    return;
  }
  std::optional<Assignment> assignment = std::exchange(post->assignment, std::nullopt);
  if (!message || message->kind == Channel::Kind::kFault) {
    Loss loss = post->worker->end();
    posts_.erase(post);
    if (message) loss = {.cause = message->body};
    if (interrupted_at_ && loss.limit) loss = {.limit = Limit::kInterrupt};
    if (assignment) assignment->task.on_loss(loss);
  } else if (post->is_preparing) {
    prepared_ = std::move(post->worker);
    posts_.erase(post);
    begun_ = std::move(assignment);
  } else {
    assignment->task.on_reply(message->body);
  }
}

void Supervisor::pass_on_interrupt() {
  const auto now = std::chrono::steady_clock::now();
  if (!interrupted_at_) interrupted_at_ = now;
  waiting_.clear();
  const int signal = now - *interrupted_at_ < kPatienceAfterAnInterrupt ? SIGINT : SIGKILL;
  for (const Post& post : posts_) {
    if (post.assignment) post.worker->signal(signal);
  }
}

bool Supervisor::wait(int descriptor) {
  begin_tasks();
  if (interrupt_ && *interrupt_) pass_on_interrupt();
  std::vector<pollfd> watched;
  for (const Post& post : posts_)
    watched.push_back({post.worker->channel().descriptor(), POLLIN, 0});
  watched.push_back({descriptor, POLLIN, 0});
  if (poll(watched.data(), watched.size(), is_idle() ? 0 : kLongestWaitInMilliseconds) <= 0)
    return false;
  auto post = posts_.begin();
  for (std::size_t at = 0; at + 1 < watched.size(); ++at) {
    const auto heard = post++;
    if (watched[at].revents != 0) hear(heard);
  }
  return watched.back().revents != 0;
}

void Supervisor::finish() {
  while (!is_idle()) wait();
}

}  // namespace everypath::workers
