#include "machine/state.h"

#include <algorithm>

#include "model/objects.h"

namespace everypath {

void Notes::add(Note note) {
  for (const Link* link = last_.get(); link && !note.choice; link = link->previous.get()) {
    const Note& earlier = link->note;
    if (earlier.kind == note.kind && earlier.where == note.where && earlier.text == note.text) {
      return;
    }
  }
  last_ = make_rc<Link>(std::move(note), last_);
}

std::vector<Note> Notes::all() const {
  std::vector<Note> notes;
  for (const Link* link = last_.get(); link; link = link->previous.get()) {
    notes.push_back(link->note);
  }
  std::ranges::reverse(notes);
  return notes;
}

std::vector<Note> Notes::of_kind(Note::Kind kind) const {
  std::vector<Note> notes = all();
  std::erase_if(notes, [&](const Note& note) { return note.kind != kind; });
  return notes;
}

bool Notes::has(Note::Kind kind) const {
  for (const Link* link = last_.get(); link; link = link->previous.get()) {
    if (link->note.kind == kind) return true;
  }
  return false;
}

State::State() { heap.add(make_rc<Module>()); }

void State::for_each_root(ValueVisitor visit) const {
  visit(module_table());
  visit(builtins);
  std::ranges::for_each(anchors, visit);
  for (const NamedObject& named : heap.named_objects()) visit(named.object);
  for (const Frame* active = frame.get(); active; active = active->caller.get()) {
    active->for_each_value(visit);
  }
}

}  // namespace everypath
