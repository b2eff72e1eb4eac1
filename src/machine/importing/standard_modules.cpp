#include "machine/importing/standard_modules.h"

#include <fmt/core.h>

#include "support/word_list.h"

namespace everypath {

bool is_standard_extension(std::string_view name) {
  // Those that a build may leave out are files wherever they exist.
  return is_standard_accelerator(name) || is_loaded_at_start(name) ||
         is_listed(
             " _ast _codecs _contextvars _csv _imp _io _opcode _posixsubprocess _random _signal"
             " _socket _sre _string _struct _symtable _sysconfig _thread _tokenize _tracemalloc"
             " _weakref array atexit binascii cmath errno faulthandler fcntl gc grp marshal math"
             " pwd pyexpat select syslog unicodedata zlib ",
             name);
}

bool is_standard_accelerator(std::string_view name) {
  return is_listed(
      " _abc _asyncio _bisect _collections _datetime _decimal _elementtree _functools _hashlib"
      " _heapq _hmac _json _locale _operator _pickle _queue _stat _statistics _suggestions _types"
      " _typing _uuid _warnings _zoneinfo ",
      name);
}

bool is_loaded_at_start(std::string_view name) {
  return is_listed(
      " _collections_abc abc builtins codecs encodings genericpath io itertools os posix posixpath"
      " site stat sys time ",
      name);
}

bool is_absent_standard_module(std::string_view name) {
  return is_listed(
      " _overlapped _scproxy _winapi aifc annotationlib asynchat asyncore audioop cgi cgitb chunk"
      " compression crypt distutils imghdr imp lib2to3 mailcap msilib msvcrt nis nntplib nt"
      " ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu winreg winsound xdrlib ",
      name);
}

}  // namespace everypath
