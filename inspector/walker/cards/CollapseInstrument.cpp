#include "inspector/walker/cards/CollapseInstrument.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/figure/Status.h"

namespace walkerscope::ui {

namespace wreck = fields::wreck;

CollapseInstrument::CollapseInstrument(const Session& session)
    : InstrumentDrawing(session, instruments::collapse, "Collapse")
{
}

void CollapseInstrument::forget()
{
    m_curves.reset();
    m_sequence.reset();
}

InstrumentDrawing::Content CollapseInstrument::content() const
{
    if (state().orZero(wreck::state) != WreckState::Intact || serverState().orZero(wreck::state) != WreckState::Intact)
        return Content::Full;
    return state().knows(wreck::state.id) ? Content::TitleOnly : Content::Nothing;
}

bool CollapseInstrument::isActive() const
{
    return state().orZero(fields::wreck::state) != WreckState::Intact;
}

QStringList CollapseInstrument::summary() const
{
    if (!state().knows(wreck::state.id))
        return {session().state(session().machine(), entity(), when()) ? "unknown" : "no copy"};
    const auto hull = state().get(fields::hull::percent);
    if (state().orZero(wreck::state) == WreckState::Intact)
        return {"intact", hull ? qformat("hull {} %", *hull) : ""};
    const auto seed = state().get(wreck::seed);
    return {seed ? qformat("seed {}", *seed) : "", sideName(state().orZero(wreck::side))};
}

void CollapseInstrument::drawBody(Canvas& canvas, QRectF area)
{
    if (!m_curves) {
        m_curves.emplace(*this);
        m_sequence.emplace(*this);
    }
    const ExplosionAudience players(*this);
    const auto machineCount = static_cast<qreal>(machines().size());
    const Block curves{
        {200, 120}, {3, 2}, [this](Canvas& on, QRectF room) { m_curves->draw(on, room, *this, /*hasLegend=*/false); }};
    const Block values{{72 + 44 * std::min(machineCount, 3.0), 135},
                       {0.3 * machineCount, 1},
                       [this](Canvas& on, QRectF room) { drawCollapseValues(on, room, *this); }};
    const Block sequence{{236, 31 + 16 * std::min(machineCount, 3.0)}, {4, 1}, [this](Canvas& on, QRectF room) {
                             m_sequence->draw(on, room, *this);
                         }};
    const Block audience{{215, 62}, {0.4, 1}, [&](Canvas& on, QRectF room) { players.draw(on, room, *this); }};
    const Block differences{
        {200, Canvas::lineHeight}, {1, 0}, [this](Canvas& on, QRectF room) { drawDifferences(on, room); }};
    const Block compact{{236, 135}, {1, 1}, [&](Canvas& on, QRectF room) { drawCompact(on, room, players); }};
    Block tallCompact = compact;
    tallCompact.least.setHeight(170);
    drawFirstFitting(canvas, area,
                     {above({beside({curves, values}), beside({sequence, audience}), differences}),
                      beside({curves, values, above({sequence, audience})}),
                      above({beside({curves, values}), sequence}), above({curves, values, sequence, audience}),
                      beside({compact, values}), above({tallCompact, sequence}), compact});
}

void CollapseInstrument::drawCompact(Canvas& canvas, QRectF area, const ExplosionAudience& audience) const
{
    constexpr qreal leastCurves = 60;
    const auto own = state().get(wreck::state);
    const auto angle = [this](const char* name, Field<float> field) {
        const auto degrees = state().get(field);
        return degrees ? qformat("{} {}°", name, shortNumber(degrees)) : "";
    };
    const auto time = own == WreckState::Collapsing ? state().get(wreck::time) : std::nullopt;
    QString status;
    if (time)
        status = qformat("collapsing {} s", shortNumber(time, 2));
    else if (own)
        status = nameOf(*own);
    canvas.parts(takeBottom(area, 17), {status, angle("roll", fields::pose::roll), angle("pitch", fields::pose::pitch)},
                 {canvas.theme().text, Theme::Font::Body});
    drawDifferences(canvas, takeBottom(area));
    // After the explosion, the curves give way to its audience.
    const qreal height = audience.height();
    if (height == 0 || area.height() - height >= leastCurves)
        m_curves->draw(canvas, takeTop(area, area.height() - height), *this, /*hasLegend=*/true);
    if (height > 0)
        audience.draw(canvas, area, *this);
}

void CollapseInstrument::drawDifferences(Canvas& canvas, const QRectF& row) const
{
    QStringList warnings;
    QStringList lags;
    int sameSide = 0;
    const State& server = serverState();
    for (const MachineId machine : machines()) {
        const State* copy = session().state(machine, entity());
        if (!copy || copy == &server || !copy->knows(wreck::state.id))
            continue;
        const QString name = session().nameOf(machine);
        sameSide += copy->orZero(wreck::side) == server.orZero(wreck::side) ? 1 : 0;
        if (copy->orZero(wreck::side) * server.orZero(wreck::side) < 0)
            warnings.append(name + qformat(" falls {}, the server {}", sideName(copy->orZero(wreck::side)),
                                           sideName(server.orZero(wreck::side))));
        if (copy->get(wreck::state) == WreckState::Intact && server.orZero(wreck::state) != WreckState::Intact)
            lags.append(name + " is still intact");
        if (copy->get(wreck::state) != WreckState::Collapsing || server.get(wreck::state) != WreckState::Collapsing ||
            !copy->knows(wreck::time.id) || !server.knows(wreck::time.id))
            continue;
        // A delay is a warning only if a check found that the network does not explain it.
        const bool late = std::ranges::any_of(session().verdict().findings, [&](const analysis::Finding& finding) {
            return finding.check == "collapse-late" && qs(finding.machine) == name &&
                   finding.entity == recording().entityName(entity()) && finding.tick <= session().playhead();
        });
        const std::string delay = shortNumber(server.orZero(wreck::time) - copy->orZero(wreck::time), 2);
        if (late)
            warnings.append(name + qformat(" is {} s late", delay));
        else
            lags.append(name + qformat(" is {} s behind", delay));
    }
    if (server.orZero(wreck::side) != 0 && sameSide > 0)
        lags.append(qformat("the {} side gives way on {}", sideName(server.orZero(wreck::side)),
                            analysis::counted(sameSide + 1, "machine")));
    if (warnings.isEmpty())
        canvas.parts(row, lags, {canvas.theme().muted});
    else
        canvas.parts(row, warnings, {canvas.theme().warning});
}

} // namespace walkerscope::ui
