#include "workers/supervisor.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "workers/large_stack.h"
#include "workers/last_words.h"

namespace everypath::workers {
namespace {

using testing::ElementsAre;

/// Gives each task's reports and then its reply or loss.
std::vector<std::string> serve_all(const Service& service, unsigned workers,
                                   const std::vector<std::string>& requests) {
  std::vector<std::string> heard(requests.size());
  Supervisor supervisor(service, workers);
  for (std::size_t at = 0; at < requests.size(); ++at) {
    const auto hear = [&, at](std::string_view text) { heard[at] += text; };
    supervisor.submit({.begin = [&, at] { return requests[at]; },
                       .on_reply = hear,
                       .on_loss = [=](const Loss& loss) { hear("lost: " + loss.cause); },
                       .on_report = hear});
  }
  supervisor.finish();
  return heard;
}

std::string obey(std::string_view request, const Reporter& report) {
  report("began; ");
  if (request == "abort") std::raise(SIGABRT);
  if (request == "throw") throw std::logic_error("broken");
  return std::string(request);
}

TEST(Supervisor, ALossCostsOneTaskAndNotItsReports) {
  for (const unsigned workers : {1, 3}) {
    EXPECT_THAT(serve_all({obey, [](std::string_view) {}}, workers, {"a", "abort", "throw", "b"}),
                ElementsAre("began; a", "began; lost: aborted", "began; lost: broken", "began; b"));
  }
}

TEST(Supervisor, LastWordsArriveOnlyWithALoss) {
  const auto work = [](std::string_view request, const Reporter& /*report*/) {
    add_last_words("last; ");
    if (request == "throw") throw std::logic_error("broken");
    if (request == "crash") std::raise(SIGSEGV);
    forget_last_words();
    return std::string(request);
  };
  EXPECT_THAT(serve_all({work}, 1, {"a", "throw", "crash"}),
              ElementsAre("a", "last; lost: broken", "last; lost: segmentation fault"));
}

TEST(Supervisor, ASecondWorkerBeginsWithAnotherAffinity) {
  std::string begun;
  Supervisor supervisor({obey}, 2);
  for (const std::string affinity : {"a", "a", "b"}) {
    supervisor.submit({.begin = [&, affinity] { return begun += affinity; },
                       .on_reply = [](std::string_view) {},
                       .on_loss = [](const Loss&) {},
                       .affinity = affinity});
  }
  supervisor.finish();
  EXPECT_EQ(begun, "aba");
}

TEST(Supervisor, WorkersLiveOnAndShareOnePreparation) {
  std::string prepared;
  const Service service{
      [&](std::string_view, const Reporter&) { return prepared + " " + std::to_string(getpid()); },
      [&](std::string_view) { prepared = std::to_string(getpid()); }};
  std::set<std::string> preparers;
  std::set<std::string> servers;
  for (const std::string& reply : serve_all(service, 2, std::vector<std::string>(20))) {
    preparers.insert(reply.substr(0, reply.find(' ')));
    servers.insert(reply.substr(reply.find(' ')));
  }
  EXPECT_THAT(preparers, ElementsAre(testing::Ne("")));
  EXPECT_EQ(servers.size(), 2U);
  EXPECT_EQ(prepared, "");
}

TEST(Supervisor, APreparationThatCrashesCostsOneTask) {
  const Service service{obey, [](std::string_view) { std::raise(SIGABRT); }};
  EXPECT_THAT(serve_all(service, 2, {"a", "b"}), ElementsAre("lost: aborted", "began; b"));
}

TEST(Supervisor, LargeMessagesArriveWhole) {
  const std::string large(5 << 20, 'x');
  EXPECT_TRUE(serve_all({obey}, 1, {large}).at(0) == "began; " + large);
}

TEST(Supervisor, ItsEndKillsBusyWorkers) {
  pid_t worker = 0;
  {
    const auto block = [](std::string_view, const Reporter& report) {
      report(std::to_string(getpid()));
      return std::to_string(sleep(600));
    };
    Supervisor supervisor({block}, 1);
    supervisor.submit(
        {.begin = [] { return ""; },
         .on_report = [&](std::string_view id) { worker = std::stoi(std::string(id)); }});
    while (worker == 0) supervisor.wait();
  }
  EXPECT_NE(kill(worker, 0), 0);
}

int use_stack(int megabytes) {
  std::array<volatile char, 1 << 20> block;
  block[0] = 1;
  return megabytes == 0 ? 0 : use_stack(megabytes - 1) + block[0];
}

TEST(Supervisor, WorkersInheritTheLargeStack) {
  const auto descend = [](std::string_view, const Reporter&) {
    return std::to_string(use_stack(32));
  };
  run_on_large_stack([&] { EXPECT_THAT(serve_all({descend}, 1, {""}), ElementsAre("32")); });
}

}  // namespace
}  // namespace everypath::workers
