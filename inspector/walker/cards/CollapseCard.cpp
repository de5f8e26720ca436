#include "inspector/walker/cards/CollapseCard.h"

#include "inspector/model/MachineFolding.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/figure/Status.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/WalkerEvents.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

using analysis::formatNumber;
namespace wreck = fields::wreck;

struct Curve {
    const char* name;
    Field<float> field;
    JumpPhase colour; ///< The curve uses the colour of this jump phase.
    Qt::PenStyle style;
};
constexpr std::array curves{Curve{"stagger", wreck::stagger, JumpPhase::Dip, Qt::SolidLine},
                            Curve{"fall", wreck::blend, JumpPhase::Burn, Qt::SolidLine},
                            Curve{"park", fields::pose::parkBlend, JumpPhase::Damper, Qt::DashLine},
                            Curve{"roll", wreck::rollBlend, JumpPhase::Brake, Qt::DotLine}};

/// All the movement is in the first seconds, so they get most of the axis.
constexpr double busySeconds = 2.5;
constexpr double busyShare = 0.78;

} // namespace

CollapseCard::CollapseCard(Session& session, QWidget* parent) : Card(session, instruments::collapse, "Collapse", parent)
{
    session.onChange(Session::NewRecording | Session::Growth | Session::Selection, this, [this] { m_curves.clear(); });
}

Card::Content CollapseCard::content() const
{
    if (state().orZero(wreck::state) != WreckState::Intact || serverState().orZero(wreck::state) != WreckState::Intact)
        return Content::Full;
    return state().knows(wreck::state.id) ? Content::TitleOnly : Content::Nothing;
}

bool CollapseCard::isActive() const
{
    return state().orZero(fields::wreck::state) != WreckState::Intact;
}

QString CollapseCard::summary() const
{
    if (!state().knows(wreck::state.id))
        return "no copy";
    const auto hull = state().get(fields::hull::percent);
    if (state().orZero(wreck::state) == WreckState::Intact)
        return dotted({"intact", hull ? qformat("hull {} %", *hull) : ""});
    const auto seed = state().get(wreck::seed);
    return dotted({seed ? qformat("seed {}", *seed) : "", sideName(state().orZero(wreck::side))});
}

float CollapseCard::fuse() const
{
    return std::clamp(header().tuningNumber("wreck.fuse").value_or(7), 3.0F, 120.0F);
}

void CollapseCard::readCurves()
{
    m_curves.resize(curves.size());
    const Bits collapsing = toBits(WreckState::Collapsing);
    // A machine that got its copy after the fall has no curves of its own.
    for (const MachineId machine : {session().machine(), recording().server().value_or(session().machine())}) {
        const auto began = findTick(
            recording(), {machine, entity(), wreck::state.id}, allTicks, Direction::Forward,
            [&](const Summary& summary) { return summary.saw(collapsing); },
            [&](Bits bits) { return bits == collapsing; });
        if (!began || !m_curves.front().isEmpty())
            continue;
        const TickRange ticks{*began, *began + std::llround(fuse() * header().tickRate)};
        const auto times = readSamples<float>(recording(), {machine, entity(), wreck::time.id}, ticks);
        for (std::size_t i = 0; i < curves.size(); ++i) {
            const auto blends = readSamples<float>(recording(), {machine, entity(), curves[i].field.id}, ticks);
            QPolygonF& points = m_curves[i];
            for (std::size_t row = 0; row < std::min(times.size(), blends.size()); ++row) {
                if (!times[row].value || !blends[row].value)
                    continue;
                const QPointF point(*times[row].value, *blends[row].value);
                if (!std::isfinite(point.x() + point.y()) ||
                    (!points.isEmpty() && point.x() < points.back().x() + 0.04))
                    continue;
                if (points.size() > 1 && points.back().y() == point.y() && points[points.size() - 2].y() == point.y())
                    points.removeLast();
                points.append(point);
            }
        }
    }
}

std::vector<Event> CollapseCard::audience() const
{
    std::vector<Event> players;
    if (const auto blast = lastOnServer(walkerEvents.wreckDetonated)) {
        forEachEventOfKind(recording(), *recording().server(), entity(), walkerEvents.wreckAudience,
                           {blast->tick, session().playhead()}, Direction::Forward, [&](const Event& event) {
                               players.push_back(event);
                               return true;
                           });
    }
    return players;
}

void CollapseCard::paintBody(Canvas& canvas, QRectF area)
{
    if (m_curves.empty())
        readCurves();
    const auto own = state().get(wreck::state);
    const auto angle = [this](const char* name, Field<float> field) {
        const auto degrees = state().get(field);
        return degrees ? qformat("{} {}°", name, formatNumber(*degrees, 1)) : "";
    };
    const auto time = own == WreckState::Collapsing ? state().get(wreck::time) : std::nullopt;
    QString status;
    if (time)
        status = qformat("collapsing {:.2f} s", *time);
    else if (own)
        status = nameOf(*own);
    canvas.text(takeBottom(area, 17),
                dotted({status, angle("pitch", fields::pose::pitch), angle("roll", fields::pose::roll)}),
                {canvas.theme().text, Theme::Font::Body});
    paintDifferences(canvas, takeBottom(area));
    if (const std::vector<Event> players = audience(); !players.empty())
        paintAudience(canvas, takeBottom(area, Canvas::lineHeight * (1 + std::min<std::size_t>(players.size(), 4))),
                      players);
    paintCurves(canvas, area);
}

void CollapseCard::paintCurves(Canvas& canvas, QRectF area) const
{
    const Theme& theme = canvas.theme();
    canvas.hotspot({area, "The recorded blends against collapse time, with a dot for each machine",
                    highlightOf(WalkerPart::Legs)});
    QRectF legend = takeTop(area, 14);
    const QRectF scale = takeBottom(area, 14);
    const QRectF dots = takeBottom(area, 13);
    const QRectF plot = area.adjusted(4, 4, -4, -1);
    const auto xOf = [&](double time) {
        time = std::clamp<double>(time, 0, fuse());
        return plot.left() + plot.width() * (time <= busySeconds ? busyShare * time / busySeconds
                                                                 : busyShare + (1 - busyShare) * (time - busySeconds) /
                                                                                   (fuse() - busySeconds));
    };
    for (const double time : {0.0, 1.0, 2.0, static_cast<double>(fuse())}) {
        canvas.line({xOf(time), plot.top()}, {xOf(time), plot.bottom()}, theme.line);
        canvas.text({std::clamp(xOf(time) - 8, scale.left(), scale.right() - 20), scale.top(), 34, scale.height()},
                    qformat("{} s", formatNumber(time)), {theme.muted});
    }
    canvas.text({xOf(busySeconds), scale.top(), 20, scale.height()}, "≈", {theme.faint});
    for (std::size_t i = 0; i < curves.size(); ++i) {
        QPolygonF points;
        for (const QPointF point : m_curves[i])
            points.append({xOf(point.x()), plot.bottom() - plot.height() * std::clamp(point.y(), 0.0, 1.0)});
        const QColor colour = mixed(phaseColour(theme, curves[i].colour), theme.text, 0.15F);
        canvas.curve(points, colour, 1.4, curves[i].style);
        canvas.line({legend.left(), legend.center().y()}, {legend.left() + 14, legend.center().y()}, colour, 1.4,
                    curves[i].style);
        legend.adjust(32 + canvas.text(legend.adjusted(18, 0, 0, 0), curves[i].name, {theme.muted}), 0, 0, 0);
    }
    for (const MachineId machine : foremostMachines(session(), entity())) {
        const State* copy = session().state(machine, entity());
        const auto time =
            copy && copy->orZero(wreck::state) != WreckState::Intact ? copy->get(wreck::time) : std::nullopt;
        if (!time || !std::isfinite(*time))
            continue;
        const QPointF centre(xOf(*time), dots.center().y());
        if (machine == session().machine())
            canvas.line({centre.x(), plot.top() - 3}, centre, theme.accent, 1.5);
        canvas.dot(centre, machine == session().machine() ? 4.5 : 3.5, session().colours().ofMachine(machine));
        canvas.hotspot({QRectF(centre - QPointF(6, 6), QSizeF(12, 12)),
                        session().nameOf(machine) + qformat(" is at {:.2f} s", *time)});
    }
}

void CollapseCard::paintDifferences(Canvas& canvas, const QRectF& row) const
{
    QStringList warnings;
    QStringList lags;
    const State& server = serverState();
    for (const MachineId machine : foremostMachines(session(), entity())) {
        const State* copy = session().state(machine, entity());
        if (!copy || copy == &server || !copy->knows(wreck::state.id))
            continue;
        const QString name = session().nameOf(machine);
        if (copy->orZero(wreck::side) * server.orZero(wreck::side) < 0)
            warnings.append(name + qformat(" falls {}, the server {}", sideName(copy->orZero(wreck::side)),
                                           sideName(server.orZero(wreck::side))));
        if (copy->get(wreck::state) == WreckState::Intact)
            lags.append(name + " is still intact");
        if (copy->get(wreck::state) != WreckState::Collapsing || server.get(wreck::state) != WreckState::Collapsing ||
            !copy->knows(wreck::time.id) || !server.knows(wreck::time.id))
            continue;
        // A delay is a warning only if a check found that the network does not explain it.
        const bool late = std::ranges::any_of(session().verdict().findings, [&](const analysis::Finding& finding) {
            return finding.check == "collapse-late" && qs(finding.machine) == name &&
                   finding.entity == recording().entityName(entity()) && finding.tick <= session().playhead();
        });
        const std::string delay = formatNumber(server.orZero(wreck::time) - copy->orZero(wreck::time));
        if (late)
            warnings.append(name + qformat(" is {} s late", delay));
        else
            lags.append(name + qformat(" is {} s behind", delay));
    }
    if (warnings.isEmpty())
        canvas.text(row, dotted(lags), {canvas.theme().muted});
    else
        canvas.text(row, dotted(warnings), {canvas.theme().warning});
}

void CollapseCard::paintAudience(Canvas& canvas, QRectF area, const std::vector<Event>& audience) const
{
    const Theme& theme = canvas.theme();
    const auto range = header().tuningNumber("wreck.effect_range");
    std::set<std::string> recipients;
    forEachEventOfKind(recording(), *recording().server(), entity(), commonEvents.messageSent,
                       {audience.front().tick, session().playhead()}, Direction::Forward, [&](const Event& event) {
                           if (event.values.text(commonEvents.messageSent["message"]) == "explosion")
                               recipients.insert(event.values.text(commonEvents.messageSent["to"]));
                           return event.tick <= audience.back().tick + header().tickRate;
                       });
    const QRectF whole = area;
    const QRectF title = takeTop(area);
    canvas.text(title, qformat("explosion sent to {} of {}", recipients.size(), audience.size()),
                {theme.text, Theme::Font::SmallStrong});
    canvas.text(title, range ? qformat("within {} m", formatNumber(*range)) : "",
                {theme.muted, Theme::Font::Small, Qt::AlignRight});
    QStringList all;
    for (const Event& player : audience) {
        const std::string name = player.values.text(walkerEvents.wreckAudience["client"]);
        const auto machine = recording().findMachine(name);
        const double distance = player.values.number(walkerEvents.wreckAudience["distance"]).value_or(NAN);
        const bool master = player.values.flag(walkerEvents.wreckAudience["gameMaster"]);
        const bool entitled = master || distance <= range.value_or(INFINITY);
        const bool shown = machine && lastEvent(recording(), *machine, entity(), walkerEvents.wreckExplosionShown,
                                                session().playhead());
        const QString who = qformat("{} · {} m{}", name, formatNumber(distance, 0), master ? " · game master" : "");
        QString what;
        if (recipients.contains(name))
            what = shown ? "sent, shown" : "sent";
        else
            what = entitled ? "not sent" : "too far";
        all.append(who + ": " + what);
        if (area.height() < Canvas::lineHeight)
            continue;
        const QRectF row = takeTop(area);
        canvas.dot({row.left() + 3, row.center().y()}, 3,
                   machine ? session().colours().ofMachine(*machine) : theme.faint);
        const qreal taken = canvas.text(
            row, what,
            {entitled && !recipients.contains(name) ? theme.warning : theme.muted, Theme::Font::Small, Qt::AlignRight});
        canvas.text(row.adjusted(11, 0, -taken - 6, 0), who, {theme.text});
    }
    canvas.hotspot({whole, all.join('\n')});
}

} // namespace walkerscope::ui
