"""The standard library has the same types."""

from wsgiref.types import ErrorStream, InputStream, StartResponse, WSGIApplication, WSGIEnvironment

__all__ = ["ErrorStream", "InputStream", "StartResponse", "WSGIApplication", "WSGIEnvironment"]
