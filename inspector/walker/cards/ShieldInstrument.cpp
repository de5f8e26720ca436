#include "inspector/walker/cards/ShieldInstrument.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/ShieldFigures.h"
#include "inspector/walker/cards/ShieldLedger.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {

namespace shield = fields::shield;

ShieldInstrument::ShieldInstrument(const Session& session) : InstrumentDrawing(session, instruments::shield, "Shield")
{
}

InstrumentDrawing::Content ShieldInstrument::content() const
{
    if (lastOnServer(walkerEvents.shieldHit) || lastOnServer(walkerEvents.beamTested) ||
        lastOnServer(walkerEvents.beamStopped))
        return Content::Full;
    if (!knowsGroup(state(), "shield"))
        return Content::Nothing;
    return state().get(shield::percent) == 100 ? Content::TitleOnly : Content::Full;
}

bool ShieldInstrument::isActive() const
{
    const auto hit = lastOnServer(walkerEvents.shieldHit);
    return hit && playhead() - hit->tick < 2 * Tick{header().tickRate};
}

QStringList ShieldInstrument::summary() const
{
    const auto full = header().tuningNumber("shield.points");
    if (const auto points = state().get(shield::points))
        return {qs(shortNumber(points, 0) + (full ? " / " + shortNumber(full, 0) : "")), course()};
    const auto percent = state().get(shield::percent);
    return {percent ? qformat("{} %", *percent) : "unknown", course()};
}

QString ShieldInstrument::course() const
{
    if (serverState().orZero(fields::wreck::state) != WreckState::Intact)
        return "down permanently";
    if (const float down = serverState().orZero(shield::downLeft); down > 0)
        return qformat("down for {} s", shortNumber(down));
    if (const float wait = serverState().orZero(shield::regenIn); wait > 0)
        return qformat("regenerates in {} s", shortNumber(wait));
    const auto full = header().tuningNumber("shield.points");
    const auto points = serverState().get(shield::points);
    if (!points || !full || !serverState().knows(shield::regenIn.id))
        return {};
    return *points < *full ? "regenerating" : "full";
}

void ShieldInstrument::drawBody(Canvas& canvas, QRectF area)
{
    // The ledger gets about two fifths of the height.
    const auto count = static_cast<std::size_t>(std::clamp(area.height() / 65, 4.0, 14.0));
    const std::span<const ShieldHit> hits = m_hits.read(*this, count);
    const auto view = [&](SectionView from) {
        return Block{{118, 110}, {1, 2}, [=, this](Canvas& on, QRectF room) { drawView(on, room, from, hits); }};
    };
    const Block side = view(SectionView::FromSide);
    const Block top = view(SectionView::FromAbove);
    const Block ray{{190, 88}, {0.6, 0.3}, [&](Canvas& on, QRectF room) { drawRayFigures(on, room, hits, *this); }};
    const Block points{{180, 88}, {1, 1}, [this](Canvas& on, QRectF room) { drawShieldPoints(on, room, *this); }};
    const Block ledger{{236, 76}, {1, 1}, [&](Canvas& on, QRectF room) { drawShieldLedger(on, room, hits, *this); }};
    const Block compact{{236, 164}, {1, 0}, [&](Canvas& on, QRectF room) { drawCompact(on, room, hits); }};
    Block tallLedger = ledger;
    tallLedger.least.setHeight(120);
    drawFirstFitting(canvas, area,
                     {above({beside({side, top, above({ray, points})}), tallLedger}),
                      beside({side, top, above({beside({ray, points}), ledger})}),
                      above({beside({side, top}), ray, points, tallLedger}), above({beside({side, top, ray}), ledger}),
                      beside({side, top, ray, ledger}), beside({compact, above({points, ledger})}),
                      above({compact, points, ledger}), above({compact, ledger}), compact});
}

void ShieldInstrument::drawView(Canvas& canvas, QRectF area, SectionView view, std::span<const ShieldHit> hits) const
{
    const Theme& theme = canvas.theme();
    drawHeading(canvas, area, view == SectionView::FromSide ? "From the side" : "From above");
    if (!header().tuningVector("shield.radii") && view == SectionView::FromSide)
        drawMissing(canvas, takeBottom(area, 3 * Canvas::lineHeight), "the tuning value shield.radii");
    const QRectF foot = takeBottom(area);
    canvas.text(foot, "back", {theme.muted});
    canvas.text(foot, "front", {theme.muted, Theme::Font::Small, Qt::AlignRight});
    drawShieldSection(canvas, area, view, hits, *this);
}

void ShieldInstrument::drawCompact(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits) const
{
    const Theme& theme = canvas.theme();
    const ShieldHit* current = currentHit(hits, *this);
    drawGauge(canvas, takeTop(area, area.height() < 160 ? 11 : 28));
    const auto hit = lastOnServer(walkerEvents.shieldHit);
    if (hit)
        drawLastHit(canvas, takeTop(area, 51), *hit);
    else if (hasEvents(walkerEvents.shieldHit))
        canvas.text(takeTop(area, 17), "no hit so far", {theme.faint});
    else
        canvas.text(takeTop(area, 17), "no hit so far (the event shield.hit)", {theme.faint});
    if (current)
        drawOrigin(canvas, area, *current);
    else
        drawShieldSection(canvas, area, SectionView::FromSide, {}, *this);
}

void ShieldInstrument::drawGauge(Canvas& canvas, QRectF area) const
{
    const auto full = header().tuningNumber("shield.points");
    const auto points = serverState().get(shield::points);
    const bool exact = state().knows(shield::points.id) && full > 0;
    if (!exact && !state().knows(shield::percent.id))
        return drawMissing(canvas, area, "the field shield.percent");
    canvas.hotspot({area, "", highlightOf(WalkerPart::Bubble)});
    canvas.gauge(takeTop(area, 11).adjusted(0, 2, 0, -2),
                 exact ? state().orZero(shield::points) / *full : state().orZero(shield::percent) / 100.0,
                 walkerColours(canvas.theme()).shield);
    const bool elsewhere = points && !state().knows(shield::points.id);
    canvas.parts(takeTop(area), {course(), elsewhere ? qformat("server: {} points", shortNumber(points, 0)) : ""},
                 {canvas.theme().muted});
}

void ShieldInstrument::drawLastHit(Canvas& canvas, QRectF area, const Event& hit) const
{
    const Theme& theme = canvas.theme();
    const std::string kind = hit.values.text(walkerEvents.shieldHit["damageKind"]);
    canvas.hotspot({area, "The last hit, " + ageOf(hit.tick) + ". * marks an assumed number.",
                    highlightOf(WalkerPart::Bubble, static_cast<int>(hit.tick)), always(hit.tick)});
    canvas.parts(
        takeTop(area, 17),
        {figureOf(hit, "damage") + ' ' + qs(kind), "absorbs " + holdOf(hit, *this),
         "cost " + figureOf(hit, "cost", 2) + markOf(kind == "energy" ? "shield.cost_energy" : "shield.cost_other")},
        {theme.text, Theme::Font::Body});
    const QRectF bar = takeTop(area, 17).adjusted(0, 1, 0, -1);
    drawDamageBar(canvas, bar, hit);
    const bool isColoured = hit.values.number(walkerEvents.shieldHit["absorbed"]) > 0 ||
                            hit.values.number(walkerEvents.shieldHit["passed"]) > 0;
    canvas.text(bar.adjusted(5, 0, -5, 0), figureOf(hit, "absorbed") + " absorbed, drains " + figureOf(hit, "drained"),
                {isColoured ? theme.onBand : theme.text});
    QRectF row = takeTop(area);
    takeRight(row,
              canvas.text(row, figureOf(hit, "passed") + " passed", {theme.text, Theme::Font::Small, Qt::AlignRight}) +
                  6);
    canvas.firstFitting(row, {whyDamagePassed(hit), QString()}, {theme.muted});
}

void ShieldInstrument::drawOrigin(Canvas& canvas, QRectF area, const ShieldHit& shown) const
{
    const Theme& theme = canvas.theme();
    const SectionView view = clearerViewOf(shown, header());
    drawShieldSection(canvas, takeLeft(area, area.width() - 134), view, std::span(&shown, 1), *this);
    takeLeft(area, 8);
    takeTop(area, area.height() > 85 ? 6 : 0);
    canvas.hotspot({area, {}, shown.highlight(*this), always(shown.tick)});
    const auto line = [&](const QString& text, const QColor& colour) { canvas.paragraph(area, text, {colour}); };
    if (shown.beam) {
        const auto [outcome, reason] = shown.beamOutcome(*this);
        canvas.text(takeTop(area, 17), outcome, {theme.text, Theme::Font::Body});
        if (const auto length = wrongDirectionLength(*shown.beam))
            line(qformat("direction length {}", shortNumber(length, 3)), theme.warning);
        line(reason, theme.text);
        line("range " + figureOf(*shown.beam, "range") + " m", theme.muted);
    } else {
        canvas.text(takeTop(area, 17), shown.isBypass() ? "placed inside" : "came from outside",
                    {theme.text, Theme::Font::Body});
        line(shown.isBypass() ? "bypassed the shield" : "so the shield applies", theme.muted);
        line(shown.point ? "" : "place not recorded", theme.faint);
    }
    line(dotted({view == SectionView::FromSide ? "side" : "top", ageOf(shown.tick)}), theme.muted);
    if (*markOf("shield.radii") != 0 || *markOf("shield.hold_energy") != 0)
        canvas.text(takeBottom(area), "* assumed", {theme.faint, Theme::Font::Small, Qt::AlignRight});
}

} // namespace walkerscope::ui
