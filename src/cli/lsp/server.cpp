#include "cli/lsp/server.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/lsp/code_actions.h"
#include "cli/lsp/document_check.h"

namespace everypath::cli::lsp {
namespace {

/// How soon an idle server notices an interrupt.
constexpr int kLongestIdleWaitInMilliseconds = 500;

bool has_input(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, milliseconds) > 0;
}

void notify(std::string_view method, Json parameters) {
  Transport::send({{"method", method}, {"params", std::move(parameters)}});
}

Json at_pointer(const Json& whole, const char* pointer) {
  const Json::json_pointer path(pointer);
  return whole.contains(path) ? whole.at(path) : Json();
}

class Server {
 public:
  explicit Server(const Settings& settings) : settings_(settings) {}

  Status run() {
    while (!has_exited_ && !*settings_.options.interrupt) {
      // Edits that have arrived already would cancel it at once.
      if (!check_ && !due_.empty() && !has_input(0)) begin_check();
      const bool can_read =
          check_ ? advance_check() : has_input(due_.empty() ? kLongestIdleWaitInMilliseconds : 0);
      if (!can_read) continue;
      if (!transport_.receive()) break;
      while (!has_exited_ && follow_next_message()) continue;
    }
    return phase_ == Phase::kShutDown ? Status::kClean : Status::kFound;  // as the protocol has it
  }

 private:
  enum class Phase : std::uint8_t { kNew, kRunning, kShutDown };

  struct OpenDocument {
    TextDocument text;
    Verdicts verdicts{};
    Json published{};  // the last notification about it
  };

  // Messages.

  /// False if there is none.
  bool follow_next_message() {
    std::optional<Json> id = std::make_optional(Json());  // absent for a notification
    std::string method;
    const auto refuse = [&](int code, const std::string& why) {
      if (id) return Transport::send({{"id", *id}, {"error", {{"code", code}, {"message", why}}}});
      notify("window/logMessage", {{"type", 1}, {"message", fmt::format("{}: {}", method, why)}});
    };
    try {
      const std::optional<Json> message = transport_.next();
      if (!message) return false;
      if (message->contains("result") || message->contains("error")) return true;
      const Json given_id = at_pointer(*message, "/id");
      if (given_id.is_number() || given_id.is_string()) *id = given_id;
      if (!at_pointer(*message, "/method").is_string())
        throw ProtocolError(ProtocolError::kInvalidRequest, "a message has no method");
      method = message->at("method").get<std::string>();
      const Json parameters = at_pointer(*message, "/params");
      if (id->is_null()) {
        id.reset();
        take_notice(method, parameters);
      } else {
        Json answer = answer_to(method, parameters);
        Transport::send({{"id", *id}, {"result", std::move(answer)}});
      }
    } catch (const ProtocolError& error) {
      refuse(error.code(), error.what());
    } catch (const Json::exception& error) {
      refuse(ProtocolError::kInvalidParams, fmt::format("bad parameters: {}", error.what()));
    } catch (const std::exception& fault) {
      refuse(ProtocolError::kInternal, fmt::format("internal error: {}", fault.what()));
    }
    return true;
  }

  Json answer_to(const std::string& method, const Json& parameters) {
    if (phase_ == Phase::kNew && method == "initialize") return initialize(parameters);
    if (phase_ == Phase::kNew)
      throw ProtocolError(ProtocolError::kNotInitialized, "`initialize` must come first");
    if (phase_ == Phase::kShutDown || method == "initialize")
      throw ProtocolError(ProtocolError::kInvalidRequest,
                          fmt::format("it is too late for `{}`", method));
    if (method == "shutdown") {
      phase_ = Phase::kShutDown;
      check_.reset();
      due_.clear();
      return nullptr;
    }
    if (method != "textDocument/codeLens" && method != "textDocument/codeAction")
      throw ProtocolError(ProtocolError::kMethodNotFound,
                          fmt::format("`{}` is not served", method));
    const auto found = documents_.find(uri_in(parameters));
    if (found == documents_.end()) return Json::array();
    const auto& [text, verdicts, published] = found->second;
    if (method == "textDocument/codeLens") return verdicts.code_lenses(text);
    const auto line_of = [&](const char* end) {
      return parameters.at("range").at(end).at("line").get<std::uint32_t>() + 1;
    };
    return code_actions(text, verdicts, line_of("start"), line_of("end"), abilities_);
  }

  Json initialize(const Json& parameters) {
    const auto ability = [&](const std::string& name) {
      return at_pointer(parameters, ("/capabilities/workspace/" + name).c_str());
    };
    const Json operations = ability("workspaceEdit/resourceOperations");
    abilities_.checks_versions = ability("workspaceEdit/documentChanges") == true;
    abilities_.creates_files =
        abilities_.checks_versions && std::ranges::count(operations, Json("create")) > 0;
    refreshes_lenses_ = ability("codeLens/refreshSupport") == true;
    phase_ = Phase::kRunning;
    // The whole text comes with each change, so a message that is lost spoils no later version.
    return Json::parse(R"({
      "capabilities": {
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "codeLensProvider": {},
        "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"]}
      },
      "serverInfo": {"name": "everypath", "version": ")" EVERYPATH_VERSION R"("}
    })");
  }

  static std::string uri_in(const Json& parameters) {
    return parameters.at("textDocument").at("uri").get<std::string>();
  }

  void take_notice(const std::string& method, const Json& parameters) {
    has_exited_ = method == "exit";
    if (phase_ != Phase::kRunning) return;
    if (method == "textDocument/didOpen") {
      set_text(parameters, parameters.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      const Json& changes = parameters.at("contentChanges");
      if (changes.empty()) return;
      if (!at_pointer(changes.back(), "/range").is_null())
        throw ProtocolError(ProtocolError::kInvalidParams, "a change must hold the whole text");
      set_text(parameters, changes.back().at("text"));
    } else if (method == "textDocument/didClose") {
      close(uri_in(parameters));
    } else if (method == "textDocument/didSave") {
      // The others may import it.
      for (const auto& [uri, document] : documents_) {
        if (std::ranges::count(due_, uri) == 0) due_.push_back(uri);
      }
    }
  }

  // Documents.

  /// What was being checked may import the document that has changed.
  void cancel_check() {
    if (check_ && std::ranges::count(due_, check_->uri()) == 0) due_.push_front(check_->uri());
    check_.reset();
  }

  void set_text(const Json& parameters, const Json& content) {
    TextDocument text(uri_in(parameters), content.get<std::string>(),
                      parameters.at("textDocument").at("version").get<std::int64_t>());
    if (text.path.empty()) return;
    cancel_check();
    const std::string uri = text.uri;
    OpenDocument& document = documents_.try_emplace(uri, OpenDocument{text}).first->second;
    document.text = std::move(text);
    document.verdicts.outdate();
    std::erase(due_, uri);
    due_.push_front(uri);
  }

  void close(const std::string& uri) {
    if (!documents_.contains(uri)) return;
    cancel_check();
    std::erase(due_, uri);
    documents_.erase(uri);
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }

  // Checks.

  void begin_check() {
    OpenDocument& document = documents_.at(due_.front());
    due_.pop_front();
    std::vector<SuppliedFile> unsaved;
    for (const auto& [uri, open] : documents_) {
      if (!open.text.is_saved()) unsaved.push_back({open.text.path, open.text.bytes()});
    }
    reporting_in(document, [&] {
      check_ = std::make_unique<DocumentCheck>(settings_, document.text, document.verdicts,
                                               std::move(unsaved));
    });
  }

  /// Gives whether input has arrived.
  bool advance_check() {
    OpenDocument& document = documents_.at(check_->uri());
    if (check_->take_news()) publish(document);
    bool can_read = false;
    if (check_->is_done()) {
      check_.reset();
    } else {
      reporting_in(document, [&] { can_read = check_->advance(STDIN_FILENO); });
    }
    return can_read;
  }

  /// What keeps a document from being checked becomes its diagnostic.
  template <typename Work>
  void reporting_in(OpenDocument& document, Work work) {
    result::Diagnostic error{{document.text.path}};
    try {
      return work();
    } catch (const SourceError& fault) {
      error = fault.diagnostic();
    } catch (const std::exception& fault) {
      error.message = fault.what();
    }
    check_.reset();
    document.verdicts.restart(document.text, {}, {error});
    publish(document);
  }

  void publish(OpenDocument& document) {
    Json notice = {{"uri", document.text.uri},
                   {"version", document.text.version},
                   {"diagnostics", document.verdicts.diagnostics(document.text)}};
    if (notice != document.published) notify("textDocument/publishDiagnostics", notice);
    document.published = std::move(notice);
    if (refreshes_lenses_)
      Transport::send({{"id", ++requests_sent_}, {"method", "workspace/codeLens/refresh"}});
  }

  const Settings& settings_;
  Transport transport_;
  Phase phase_ = Phase::kNew;
  bool has_exited_ = false;
  EditingAbilities abilities_;
  bool refreshes_lenses_ = false;
  std::int64_t requests_sent_ = 0;
  std::map<std::string, OpenDocument> documents_;  // by URI
  std::deque<std::string> due_;                    // the URIs that wait to be checked
  std::unique_ptr<DocumentCheck> check_;
};

}  // namespace

Status serve(const Settings& settings) { return Server(settings).run(); }

}  // namespace everypath::cli::lsp
