#include "cli/program.h"

#include <unistd.h>

#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <system_error>
#include <tuple>
#include <variant>

#include "analysis/commands.h"
#include "cli/arguments/command_line.h"
#include "cli/arguments/usage.h"
#include "cli/commands/invocation.h"
#include "cli/io/console.h"
#include "cli/lsp/server.h"
#include "cli/project/watch.h"
#include "report/context.h"
#include "support/sanitizer.h"
#include "workers/large_stack.h"
#include "workers/supervisor.h"

namespace everypath::cli {
namespace {

Status dispatch(const Invocation& invocation) {
  const Status status = usage_of(invocation.settings.command).run(invocation);
  for (const std::string& warning : invocation.project.import_warnings()) print_note(warning);
  return status;
}

/// These do nothing in symbolic mode, which must not go unsaid.
void note_idle_flags(const Settings& settings) {
  if (settings.command == Command::kRun || settings.options.mode == Options::Mode::kConcolic)
    return;
  if (settings.options.nonlinear == Options::Nonlinear::kConcretize)
    print_note("--nonlinear has no effect without --mode concolic");
  if (settings.options.arguments.empty()) return;
  print_note(settings.command == Command::kExplore
                 ? "--arg has no effect without --mode concolic; --at marks the path of an input"
                 : "--arg has no effect without --mode concolic");
}

/// Turns whatever `work` throws into a message and a status.
Status reporting_errors(const std::function<Status()>& work) {
  try {
    return work();
  } catch (const SourceError& error) {
    print_diagnostic(error.diagnostic());
  } catch (const UsageError& error) {
    print_note(error.what());
  } catch (const report::ReportError& error) {
    print_note(error.what());
  } catch (const std::system_error& error) {
    print_note(error.what());
  } catch (const std::bad_alloc&) {
    print_note("the system has no more memory");
  } catch (const std::exception& fault) {
    print_note(std::string("internal error, please report it: ") + fault.what());
    return Status::kInternalError;
  }
  return Status::kBadInput;
}

Status watch(const Settings& settings) {
  while (!*settings.options.interrupt) {
    Watcher watcher(settings);
    if (is_terminal(STDOUT_FILENO)) print("\x1b[H\x1b[2J");
    reporting_errors([&] {
      const Invocation invocation(settings);
      const Status status = reporting_errors([&] { return dispatch(invocation); });
      watcher.add(invocation.project.files());
      return status;
    });
    print_note("watching for changes; Ctrl-C stops");
    watcher.wait();
  }
  return Status::kInterrupted;
}

Status follow(const std::vector<std::string>& words, const std::atomic<bool>& interrupt) {
  auto request = read_command_line(words);
  if (const auto* information = std::get_if<Information>(&request)) {
    print(information->text);
    return Status::kClean;
  }
  auto& settings = std::get<Settings>(request);
  if (settings.jobs == 0) settings.jobs = workers::available_cores();
  settings.options.jobs = settings.jobs;
  settings.options.interrupt = &interrupt;
  note_idle_flags(settings);
  if (settings.command == Command::kLsp) return lsp::serve(settings);
  if (settings.watch) return watch(settings);
  auto invocation = std::make_unique<const Invocation>(settings);
  const Status status = dispatch(*invocation);
#ifndef EVERYPATH_SANITIZED
  // The process ends next, which frees the lowered code sooner than destructors can.
  std::ignore = invocation.release();
#endif
  return status;
}

}  // namespace

Status run_program(const std::vector<std::string>& words, const std::atomic<bool>& interrupt) {
  const Status status = reporting_errors([&] {
    Status outcome = Status::kClean;
    workers::run_on_large_stack([&] { outcome = follow(words, interrupt); });
    return outcome;
  });
  return interrupt ? Status::kInterrupted : status;
}

}  // namespace everypath::cli
