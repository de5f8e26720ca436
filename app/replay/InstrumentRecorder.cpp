#include "app/replay/InstrumentRecorder.h"

#include "app/reports/Escaping.h"
#include "inspector/model/Expressions.h"

#include <fmt/ranges.h>

namespace walkerscope::replay {
namespace {

/// It has room for axes and for every machine, and its text can still be read when a phone shrinks it.
constexpr QSize instrumentSize(440, 440);

std::unique_ptr<ui::InstrumentDrawing> chooseInstrument(const ui::Session& session, const std::string& wanted)
{
    if (!wanted.empty())
        return ui::makeInstrument(session, wanted);
    std::unique_ptr<ui::InstrumentDrawing> first;
    for (const std::string& name : ui::instrumentNames(session)) {
        auto drawing = ui::makeInstrument(session, name);
        if (drawing->content() != ui::InstrumentDrawing::Content::Full)
            continue;
        if (drawing->shownFinding() || drawing->isActive())
            return drawing;
        if (!first)
            first = std::move(drawing);
    }
    return first;
}

} // namespace

InstrumentRecorder::InstrumentRecorder(const ui::Session& session, const std::string& wanted, QEventLoop& loop,
                                       Pack& pack)
    : m_session(session), m_loop(loop), m_pack(pack), m_drawing(chooseInstrument(session, wanted))
{
}

InstrumentRecorder::Picture InstrumentRecorder::draw()
{
    Picture picture;
    const bool isDark = ui::Theme::current().isDark();
    SvgRecorder device(instrumentSize, [&](const QColor& colour) {
        picture.colours.push_back(colour);
        return isDark ? fmt::format("var(--c{})", m_palette.indexOf(colour)) : "";
    });
    QPainter painter(&device);
    ui::Canvas canvas(painter, ui::Theme::current(), m_layouts);
    m_drawing->draw(canvas, instrumentSize);
    painter.end();
    picture.pieces = device.takePieces();
    return picture;
}

void InstrumentRecorder::record(std::size_t step)
{
    if (!m_drawing)
        return;
    Picture picture = draw();
    // A slow expression gives its previous result at first.
    if (m_session.expressions().isBusy()) {
        while (m_session.expressions().isBusy())
            m_loop.processEvents(QEventLoop::WaitForMoreEvents);
        picture = draw();
    }
    if (!m_palette.knows(picture.colours)) {
        const ThemeScope light(ui::Theme::light());
        m_palette.learn(picture.colours, draw().colours);
    }
    for (const std::string& piece : picture.pieces)
        m_track.add({m_pack.textId(piece)});
    m_track.commit(step);
    m_lastPieces = std::move(picture.pieces);
}

std::string InstrumentRecorder::lastPicture() const
{
    if (!m_drawing)
        return {};
    return fmt::format(
        "<svg width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"group\" aria-label=\"{2}\">{3}</svg>",
        instrumentSize.width(), instrumentSize.height(), escapeMarkup(m_drawing->title().toStdString()),
        fmt::join(m_lastPieces, ""));
}

std::string InstrumentRecorder::style() const
{
    std::string css;
    for (std::size_t index = 0; index < m_palette.entries().size(); ++index) {
        const auto [dark, light] = m_palette.entries()[index];
        css += fmt::format("--c{}:var(--light,#{:06x}) var(--dark,#{:06x});", index, light, dark);
    }
    return ":root{" + css + "}\n";
}

Json InstrumentRecorder::finish()
{
    return m_drawing ? Json(m_pack.add(m_track)) : Json();
}

} // namespace walkerscope::replay
