#include "workers/large_stack.h"

#include <cerrno>
#include <cstdint>
#include <exception>
#include <system_error>

#include "support/override.h"
#include "support/sanitizer.h"

// A sanitizer cannot follow a thread from one stack to another.
#if defined(__GLIBC__) && !defined(EVERYPATH_SANITIZED)
#define EVERYPATH_SWITCHES_STACKS
#include <sys/mman.h>
#include <ucontext.h>
#else
#include <pthread.h>
#endif

namespace everypath::workers {
namespace {

constexpr std::size_t kGuardBytes = std::size_t{1} << 20;

std::uintptr_t end_of_large_stack = 0;

#ifdef EVERYPATH_SWITCHES_STACKS
/// Staying on the first thread keeps start-up short, and `malloc` free of locks.
void call_on_large_stack(std::function<void()> work) {
  void* stack = mmap(nullptr, kLargeStackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot reserve a stack");
  }
  mprotect(stack, kGuardBytes, PROT_NONE);
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stack, .ss_flags = 0, .ss_size = kLargeStackBytes};
  callee.uc_link = &caller;
  void (*start)(const std::function<void()>*) = [](const auto* function) { (*function)(); };
  makecontext(&callee, reinterpret_cast<void (*)()>(start), 1, &work);
  swapcontext(&caller, &callee);
  munmap(stack, kLargeStackBytes);
}
#else
/// `std::thread` cannot be given a stack size.
void call_on_large_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kLargeStackBytes);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  pthread_join(thread, nullptr);
}
#endif

}  // namespace

void run_on_large_stack(const std::function<void()>& work) {
  std::exception_ptr failure;
  call_on_large_stack([&] {
    const auto start = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    const Override end(end_of_large_stack, start - kLargeStackBytes);
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

bool overflows_large_stack(const void* address) {
  constexpr std::uintptr_t kNear = 4 * kGuardBytes;
  return end_of_large_stack != 0 &&
         reinterpret_cast<std::uintptr_t>(address) - (end_of_large_stack - kNear) < 2 * kNear;
}

}  // namespace everypath::workers
