#include "app/window/menus/MenuItem.h"
#include "app/window/shell/RunTab.h"
#include "inspector/model/NoteEdits.h"
#include "inspector/model/text/TimeInput.h"
#include "inspector/views/controls/FormDialog.h"

namespace walkerscope::ui {

namespace {

/// Moves one end of the range to the playhead. The other end stays, unless the playhead is past it.
void setRangeEnd(Session& session, Direction end)
{
    const TickRange all = session.recording().ticks();
    session.edit(Session::Marks, [&](ViewState& view) {
        const TickRange old = view.range.value_or(all);
        if (end == Direction::Backward)
            view.range = TickRange{view.playhead, old.last < view.playhead ? all.last : old.last};
        else
            view.range = TickRange{old.first > view.playhead ? all.first : old.first, view.playhead};
    });
}

void askForBookmark(RunTab& tab)
{
    Session& session = tab.model().session;
    const Tick tick = session.playhead();
    const Bookmark* old = bookmarkAt(session, tick);
    const auto keep = [&session, tick](const QString& note) { setBookmark(session, {tick, note.toStdString()}); };
    ask({"Bookmark", qformat("An optional note for tick {}.", tick), old ? qs(old->note) : QString(), "Keep", keep},
        &tab);
}

void goToBookmark(Session& session, Direction direction)
{
    const auto& bookmarks = session.view().bookmarks;
    const bool forward = direction == Direction::Forward;
    const auto position =
        std::ranges::lower_bound(bookmarks, session.playhead() + (forward ? 1 : 0), {}, &Bookmark::tick) -
        bookmarks.begin();
    session.seek(bookmarks[(position + (forward ? 0 : bookmarks.size() - 1)) % bookmarks.size()].tick);
}

void askWhereToGo(RunTab& tab)
{
    RunModel& model = tab.model();
    ask({"Go to",
         "A tick (1293), a time into the run (0:21.55), or a clock time (@14:03:22).",
         {},
         "Go",
         [&model](const QString& answer) {
             const Tick tick = parseTimeInput(answer, model.session.recording());
             model.playback.stop();
             model.session.seek(tick);
         }},
        &tab);
}

} // namespace

MenuItems playbackItems(RunTab& tab)
{
    Session& session = tab.model().session;
    Playback& playback = tab.model().playback;
    const auto hasFrames = [&session] { return session.machine() >= 0; };
    const auto hasBookmarks = [&session] { return !session.view().bookmarks.empty(); };
    using enum Direction;
    return {
        {"play", "Play or pause", "Space", [&] { playback.toggle(); }},
        {"reverse", "Play backward; again for faster", "J", [&] { playback.shuttle(Backward); }},
        {"stop", "Stop", "K", [&] { playback.stop(); }},
        {"forward", "Play forward; again for faster", "L", [&] { playback.shuttle(Forward); }},
        {"slower", "Half the speed", ",", [&] { playback.setSpeed(std::abs(playback.speed()) / 2); }},
        {"faster", "Twice the speed", ".", [&] { playback.setSpeed(std::abs(playback.speed()) * 2); }},
        {},
        {"tickBack", "One tick back", "Left", [&] { playback.step(-1); }},
        {"tickOn", "One tick forward", "Right", [&] { playback.step(1); }},
        {"secondBack", "One second back", "Shift+Left", [&] { playback.step(-session.header().tickRate); }},
        {"secondOn", "One second forward", "Shift+Right", [&] { playback.step(session.header().tickRate); }},
        {"eventBack", "Previous event", "Ctrl+Left", [&] { playback.toEvent(Backward); }, hasFrames},
        {"eventOn", "Next event", "Ctrl+Right", [&] { playback.toEvent(Forward); }, hasFrames},
        {"start", "To the start", "Home", [&] { playback.toStart(); }},
        {"end", "To the end, and follow live", "End", [&] { playback.toEnd(); }},
        {"goTo", "Go to…", "Ctrl+G", [&] { askWhereToGo(tab); }, hasFrames},
        {},
        {"rangeIn", "Begin the range here", "I", [&] { setRangeEnd(session, Backward); }, hasFrames},
        {"rangeOut", "End the range here", "O", [&] { setRangeEnd(session, Forward); }, hasFrames},
        {"clearRange", "Clear the range", "X",
         [&] { session.edit(Session::Marks, [](ViewState& view) { view.range.reset(); }); },
         [&] { return session.view().range.has_value(); }},
        {"loop",
         "Loop",
         "Ctrl+L",
         [&] { session.edit(Session::Marks, [](ViewState& view) { view.loops = !view.loops; }); },
         {},
         [&] { return session.view().loops; }},
        {},
        {"bookmark", "Bookmark, with a note…", "M", [&] { askForBookmark(tab); }, hasFrames},
        {"removeBookmark", "Remove the bookmark here", "Shift+M", [&] { removeBookmark(session, session.playhead()); },
         hasBookmarks},
        {"bookmarkBack", "Previous bookmark", "[", [&] { goToBookmark(session, Backward); }, hasBookmarks},
        {"bookmarkOn", "Next bookmark", "]", [&] { goToBookmark(session, Forward); }, hasBookmarks},
    };
}

} // namespace walkerscope::ui
