#pragma once

#include "app/replay/Pack.h"
#include "app/replay/Palette.h"
#include "app/replay/SvgRecorder.h"
#include "inspector/views/cards/InstrumentDrawing.h"

#include <QEventLoop>

namespace walkerscope::replay {

/// Records one instrument, as the window draws it, at each step of a replay.
class InstrumentRecorder {
public:
    /// `wanted` names the instrument. If it is empty, the first that has something to show at the playhead is taken.
    /// `loop` delivers the results of the session's background work.
    InstrumentRecorder(const ui::Session& session, const std::string& wanted, QEventLoop& loop, Pack& pack);

    /// Records the instrument at the session's playhead.
    void record(std::size_t step);
    /// Returns the last recorded picture as an SVG element; empty if there is no instrument.
    std::string lastPicture() const;
    /// Returns the CSS that defines the pictures' colours.
    std::string style() const;
    /// Adds the track to the pack, and returns the player's description of it.
    Json finish();

private:
    struct Picture {
        std::vector<std::string> pieces;
        std::vector<QColor> colours;
    };

    Picture draw();

    const ui::Session& m_session;
    QEventLoop& m_loop;
    Pack& m_pack;
    std::unique_ptr<ui::InstrumentDrawing> m_drawing;
    ui::Canvas::Layouts m_layouts{ui::Canvas::usualLayoutCount};
    Palette m_palette;
    Track m_track{1};
    std::vector<std::string> m_lastPieces;
};

} // namespace walkerscope::replay
