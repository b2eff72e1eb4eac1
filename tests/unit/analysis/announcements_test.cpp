#include "analysis/subject/failures/announcements.h"

#include <gtest/gtest.h>

namespace everypath {
namespace {

TEST(Announcements, AreReadInEveryStyle) {
  for (const char* docstring : {
           "Raises KeyError.",
           "Gives it, or raises a :exc:`~errors.KeyError` if it is not there.",
           "Raises ValueError or\n    KeyError if not found.",
           "If it is not there, KeyError is raised.",
           "If the key is not found raise KeyError",
           "Handle a line and raise KeyError if it names nothing.",
           "Catches OSError and raises KeyError.",
           "A lookup.\n\n  Raises:\n    ValueError: if bad\n      or worse\n    KeyError: else",
           "Raises\n------\nValueError\n    If bad.\nKeyError\n    Else.",
           "Raises:\n- KeyError when it is missing",
           ":param a: not b\n:raises KeyError: if not there",
           ":raises: ValueError, KeyError",
           "@raise KeyError: if missing",
           ">>> f(0)\nTraceback (most recent call last):\n  ...\nerrors.KeyError: 0",
       }) {
    EXPECT_TRUE(announced_in(docstring).contains("KeyError")) << docstring;
  }
}

TEST(Announcements, AreNotEveryMention) {
  for (const char* docstring : {
           "Never raises KeyError.",
           "It doesn't raise a KeyError.",
           "Gives None instead of raising KeyError.",
           "Gives None if the lookup raises KeyError.",
           "No KeyError is raised.",
           "It doesn\xE2\x80\x99t raise a KeyError.",
           "Looks first, to avoid raising KeyError.",
           "Handles the KeyError raised by a lookup.",
           "A plain lookup would raise KeyError.",
           "A plain lookup would fail and raise KeyError.",
           "Unlike d[key], which raises KeyError, it gives None.",
           "Raises ValueError on junk, and returns None on KeyError.",
           "Raises ValueError rather than KeyError.",
           "Raises ValueError if the lookup ends in KeyError.",
           "Raises ValueError. KeyError is caught.",
           "Raises:\n    ValueError: in place of\n        KeyError\nReturns:\n    KeyError: given",
           "Raises\n------\nValueError\n\nReturns\n-------\nKeyError",
           ":raises ValueError: in place of KeyError",
           ">>> raise KeyError",
       }) {
    EXPECT_FALSE(announced_in(docstring).contains("KeyError")) << docstring;
  }
}

}  // namespace
}  // namespace everypath
