#include "inspector/walker/cards/ShieldLedger.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// The cells of one row. A column that has no room is empty.
struct LedgerCells {
    explicit LedgerCells(QRectF row)
    {
        const qreal width = row.width();
        const auto rightIf = [&](qreal leastWidth, qreal own) { return takeRight(row, width >= leastWidth ? own : 0); };
        after = rightIf(370, 72);
        lost = rightIf(620, 72);
        hold = rightIf(540, 60);
        number = takeLeft(row, 34);
        time = takeLeft(row, 58);
        source = takeLeft(row, width >= 300 ? 104 : 50);
        damage = takeLeft(row, 48);
        takeLeft(row, 12);
        bar = row;
    }

    QRectF number, time, source, damage, bar, hold, lost, after;
};

void drawRightAligned(Canvas& canvas, const QRectF& cell, const QString& text, const QColor& colour)
{
    canvas.label(cell, text, {colour, Theme::Font::Small, Qt::AlignRight});
}

void drawLedgerRow(Canvas& canvas, const QRectF& row, const ShieldHit& shown, double mostDamage,
                   const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const LedgerCells cells(row);
    const QColor& ink = shown.tick > data.playhead() ? theme.faint : theme.text;
    canvas.label(cells.number, shown.number > 0 ? QString::number(shown.number) : "–",
                 {shown.colour(theme), Theme::Font::SmallStrong});
    canvas.firstFitting(cells.time, {data.session().timeOf(shown.tick), data.session().timeOf(shown.tick, 0)},
                        {theme.muted, Theme::Font::SmallFigures});
    if (!shown.hit) {
        const auto [outcome, reason] = shown.beamOutcome(data);
        canvas.text(cells.source, shown.source, {ink});
        canvas.parts(cells.damage.united(cells.bar), {outcome, reason}, {theme.muted});
        canvas.hotspot({row, {}, shown.highlight(data), always(shown.tick)});
        return;
    }
    const Event& hit = *shown.hit;
    const QString kind = qs(hit.values.text(walkerEvents.shieldHit["damageKind"]));
    canvas.firstFitting(cells.source, {kind.isEmpty() ? shown.source : shown.source + ", " + kind, shown.source},
                        {ink});
    drawRightAligned(canvas, cells.damage, figureOf(hit, "damage", 0), ink);
    const double share = withinOne(hit.values.number(walkerEvents.shieldHit["damage"]).value_or(0) / mostDamage);
    const bool hasNotes = cells.bar.width() > 260;
    QRectF rest = cells.bar;
    const QRectF bar = takeLeft(rest, share * (hasNotes ? std::min(300.0, rest.width() - 150) : rest.width() - 4));
    drawDamageBar(canvas, {bar.left(), bar.center().y() - 6, bar.width(), 12}, hit);
    const bool isPlain = hit.values.number(walkerEvents.shieldHit["absorbed"]) > 0 &&
                         hit.values.number(walkerEvents.shieldHit["pointsAfter"]) > 0;
    const QString place = shown.point ? QString() : "place not recorded";
    QString note = isPlain ? place : whyDamagePassed(hit);
    if (shown.isBypass())
        note = "placed inside the bubble";
    canvas.label(rest.adjusted(8, 0, 0, 0), note, {theme.muted});
    drawRightAligned(canvas, cells.hold, shown.isBypass() ? "none" : holdOf(hit, data), ink);
    drawRightAligned(canvas, cells.lost, figureOf(hit, "drained", 0), ink);
    drawRightAligned(canvas, cells.after, figureOf(hit, "pointsAfter", 0), ink);
    canvas.hotspot({row,
                    dotted({figureOf(hit, "absorbed") + " absorbed", figureOf(hit, "passed") + " passed",
                            whyDamagePassed(hit), place}),
                    shown.highlight(data), always(shown.tick)});
}

} // namespace

QString holdOf(const Event& hit, const InstrumentData& data)
{
    const auto hold = hit.values.number(walkerEvents.shieldHit["hold"]);
    return qformat("{} %{}", hold ? shortNumber(100 * *hold) : "?",
                   data.markOf("shield.hold_" + hit.values.text(walkerEvents.shieldHit["damageKind"])));
}

void drawDamageBar(Canvas& canvas, const QRectF& bar, const Event& hit)
{
    const Theme& theme = canvas.theme();
    const double absorbed = hit.values.number(walkerEvents.shieldHit["absorbed"]).value_or(0);
    const double passed = hit.values.number(walkerEvents.shieldHit["passed"]).value_or(0);
    canvas.box(bar, passed > 0 ? walkerColours(theme).passed : theme.raised);
    canvas.box({bar.topLeft(), QSizeF(bar.width() * withinOne(absorbed / (absorbed + passed)), bar.height())},
               mixed(walkerColours(theme).shield, Qt::white, 0.15F));
}

void drawShieldLedger(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits, const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const LedgerCells head(takeTop(area, 18));
    canvas.text(head.time, "Time", {theme.muted});
    canvas.text(head.source, "Hit", {theme.muted});
    canvas.label(head.bar, "Absorbed and passed", {theme.muted});
    for (const auto& [cell, title] : {std::pair(head.damage, "Damage"),
                                      {head.hold, "Absorbs"},
                                      {head.lost, "Shield lost"},
                                      {head.after, "Shield after"}})
        drawRightAligned(canvas, cell, title, theme.muted);
    if (hits.empty()) {
        canvas.paragraph(area, "No hit was recorded. Hits come from the event shield.hit.", {theme.faint});
        return;
    }
    constexpr qreal leastRow = 19;
    if (const auto cost = data.header().tuningNumber("shield.cost_energy");
        cost && area.height() >= leastRow * static_cast<qreal>(hits.size()) + 18) {
        const QRectF foot = takeBottom(area);
        canvas.label(foot,
                     qformat("Energy costs {}{} shield points for each point absorbed.", shortNumber(cost, 2),
                             data.markOf("shield.cost_energy")),
                     {theme.muted});
        if (*data.markOf("shield.hold_energy") != 0)
            drawRightAligned(canvas, foot, "* assumed value", theme.muted);
    }
    const ShieldHit* current = currentHit(hits, data);
    const auto room = std::min(hits.size(), static_cast<std::size_t>(std::max(0.0, area.height() / leastRow)));
    const std::size_t upToCurrent = current ? current - hits.data() + 1 : 0;
    hits = hits.subspan(std::max(upToCurrent, room) - room, room);
    double mostDamage = 1;
    for (const ShieldHit& shown : hits)
        mostDamage = std::fmax(mostDamage,
                               shown.hit ? shown.hit->values.number(walkerEvents.shieldHit["damage"]).value_or(0) : 0);
    const qreal height = std::min(28.0, std::floor(area.height() / static_cast<qreal>(std::max<std::size_t>(room, 1))));
    for (const ShieldHit& shown : hits) {
        const QRectF row = takeTop(area, height);
        if ((shown.hit && data.isFaulty(*shown.hit)) || (shown.beam && data.isFaulty(*shown.beam)))
            canvas.markFault(row.adjusted(-5, 1, 5, -1));
        else if (&shown == current)
            canvas.box(row.adjusted(-5, 1, 5, -1), theme.selection, 3);
        drawLedgerRow(canvas, row, shown, mostDamage, data);
    }
}

} // namespace walkerscope::ui
