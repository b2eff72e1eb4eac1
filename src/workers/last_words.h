#pragma once

#include <string_view>

/// Each report wakes the supervisor, which costs more than a small task does. One that is urgent
/// only if the worker is lost can wait here.
namespace everypath::workers {

/// Gives whether there was room for it.
bool add_last_words(std::string_view report);
void forget_last_words();
/// Sends them. A signal handler may call it.
void say_last_words(int socket);

}  // namespace everypath::workers
