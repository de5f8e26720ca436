#include "inspector/walker/cards/JumpCard.h"

#include "inspector/model/style/Axis.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

using analysis::formatNumber;

constexpr qreal axisWidth = 80; ///< Room for the threshold labels, right of the plots.

/// In m/s. A lower vertical speed would be shown as 0.
constexpr float leastClimbRate = 0.05F;

struct PlotLine {
    const char* name;
    const char* key;
    double sign;
    const char* unit;
    bool widensAxis = false; ///< If false, the line shows only if the flight reaches it.
};

} // namespace

JumpCard::JumpCard(Session& session, QWidget* parent) : Card(session, instruments::jump, "Jump", parent)
{
    session.onChange(Session::NewRecording | Session::Growth | Session::Selection, this, [this] { m_flight = {}; });
}

Card::Content JumpCard::content() const
{
    if (!knowsGroup(state(), "jump"))
        return Content::Nothing;
    const bool idle = state().get(fields::jump::number) == 0 && serverState().orZero(fields::jump::number) == 0 &&
                      state().orZero(fields::jump::phase) == JumpPhase::Ground;
    return idle && !lastOnServer(walkerEvents.jumpRefused) && lastPresses().empty() ? Content::TitleOnly
                                                                                    : Content::Full;
}

bool JumpCard::isActive() const
{
    return state().orZero(fields::jump::phase) != JumpPhase::Ground;
}

QString JumpCard::summary() const
{
    const auto number = state().get(fields::jump::number);
    const auto fuel = state().get(fields::jump::fuel);
    QString jumps;
    if (number)
        jumps = *number == 0 ? "none so far" : qformat("#{}", *number);
    return dotted({jumps, fuel ? qformat("fuel {}", formatNumber(*fuel, 0)) : ""});
}

qreal JumpCard::xOf(Tick tick, const QRectF& area) const
{
    return area.left() + area.width() * static_cast<double>(tick - m_flight.ticks.first) /
                             static_cast<double>(m_flight.ticks.length());
}

void JumpCard::paintBody(Canvas& canvas, QRectF area)
{
    const TickRange ticks = Flight::find(recording(), session().machine(), entity(), session().playhead());
    if (ticks != m_flight.ticks)
        m_flight = ticks.empty() ? Flight() : Flight::read(recording(), session().machine(), entity(), ticks);

    paintReadouts(canvas, takeBottom(area, 46));
    paintAnswers(canvas, takeBottom(area));
    paintPresses(canvas, takeBottom(area, 17));
    if (ticks.empty()) {
        canvas.text(area, state().knows(fields::jump::phase.id) ? "no jump so far" : "the phase is unknown",
                    {canvas.theme().faint, Theme::Font::Small, Qt::AlignHCenter});
        return;
    }
    area.setRight(area.right() - axisWidth);
    paintTimes(canvas, takeBottom(area, 14));
    const QRectF whole = area;
    paintPhases(canvas, takeTop(area, 15));
    paintPlots(canvas, area.adjusted(0, 3, 0, -2));
    if (ticks.contains(session().playhead()))
        canvas.line({xOf(session().playhead(), whole), whole.top() - 2},
                    {xOf(session().playhead(), whole), whole.bottom() - 2}, canvas.theme().accent, 1.5);
}

void JumpCard::paintTimes(Canvas& canvas, const QRectF& area) const
{
    const double seconds = static_cast<double>(m_flight.ticks.length()) / header().tickRate;
    const Axis axis = Axis::over(0, seconds, 5);
    for (const double time : axis.ticks) {
        const qreal x = area.left() + area.width() * time / seconds;
        canvas.line({x, area.top() - 2}, {x, area.top() + 2}, canvas.theme().faint);
        canvas.text({x + 2, area.top(), 40, 12}, qs(axis.textOf(time, "s")), {canvas.theme().faint});
    }
}

QString JumpCard::summaryOfOtherRun() const
{
    const OtherRun& other = session().otherRun();
    const auto subject = session().inOtherRun(analysis::Subject{session().machine(), entity()});
    const Tick tick = session().playhead() + other.shift;
    const TickRange ticks =
        subject ? Flight::find(*other.recording, subject->machine, subject->entity, tick) : TickRange();
    const auto apex =
        subject && !ticks.empty()
            ? Flight::read(*other.recording, subject->machine, subject->entity, ticks).figuresAt(tick).apex
            : std::nullopt;
    return dotted({apex ? qformat("apex {} m", formatNumber(*apex, 1)) : "", summary()});
}

void JumpCard::paintPhases(Canvas& canvas, const QRectF& area) const
{
    const QFontMetricsF metrics(Theme::font(Theme::Font::SmallStrong));
    for (std::size_t i = 0; i < m_flight.phases.size(); ++i) {
        const Stretch& stretch = m_flight.phases[i];
        if (!stretch.summary.has(Summary::hasValues))
            continue;
        const auto phase = fromBits<JumpPhase>(stretch.summary.min);
        const Tick end = i + 1 < m_flight.phases.size() ? m_flight.phases[i + 1].ticks.first : stretch.ticks.last + 1;
        const QRectF band(QPointF(xOf(stretch.ticks.first, area), area.top()), QPointF(xOf(end, area), area.bottom()));
        canvas.box(band, phaseColour(canvas.theme(), phase), 0);
        if (phase != JumpPhase::Ground && metrics.horizontalAdvance(nameOf(phase)) + 2 < band.width())
            canvas.text(band, nameOf(phase), {canvas.theme().onBand, Theme::Font::SmallStrong, Qt::AlignHCenter});
        const bool burns = phase == JumpPhase::Burn || phase == JumpPhase::Brake;
        canvas.hotspot({band, qformat("{} for {}", nameOf(phase), analysis::counted(end - stretch.ticks.first, "tick")),
                        highlightOf(burns ? WalkerPart::Nozzles : WalkerPart::Path)});
    }
}

void JumpCard::paintPlots(Canvas& canvas, QRectF area) const
{
    const Theme& theme = canvas.theme();
    qreal free = area.top() - 4;
    const auto plot = [&](const QRectF& frame, const char* title, std::vector<SampleOf<float>> Flight::Track::* samples,
                          std::initializer_list<PlotLine> thresholds) {
        double low = 0;
        double high = 0.1;
        const auto numberOf = [](const SampleOf<float>& sample) -> double { return sample.value.value_or(NAN); };
        const auto take = [&](double number) {
            low = std::isfinite(number) ? std::min(low, number) : low;
            high = std::isfinite(number) ? std::max(high, number) : high;
        };
        for (const Flight::Track& track : m_flight.tracks)
            std::ranges::for_each(track.*samples, take, numberOf);
        for (const auto& [name, key, sign, unit, widensAxis] : thresholds)
            take(widensAxis ? sign * header().tuningNumber(key).value_or(0) : 0);
        const auto yOf = [&](double number) { return frame.bottom() - frame.height() * (number - low) / (high - low); };

        for (const auto& [name, key, sign, unit, widensAxis] : thresholds) {
            const double level = sign * header().tuningNumber(key).value_or(NAN);
            if (std::isnan(level) || level < low || level > high)
                continue;
            const QColor colour =
                phaseColour(theme, name == std::string_view("damper") ? JumpPhase::Damper : JumpPhase::Brake);
            // The brake and the damper act below their heights, so shade that area.
            if (sign > 0)
                canvas.box({QPointF(frame.left(), yOf(level)), QPointF(frame.right(), yOf(0))},
                           withAlpha(colour, 0.13F), 0);
            canvas.line({frame.left(), yOf(level)}, {frame.right(), yOf(level)}, withAlpha(colour, 0.8F), 1,
                        Qt::DashLine);
            // Stack labels that would overlap.
            const auto below = thresholds.end() - std::ranges::find(thresholds, key, &PlotLine::key) - 1;
            const qreal top =
                std::max(free, std::min(yOf(level), frame.bottom() - 3 - 11.0 * static_cast<double>(below)) - 6);
            free = top + 11;
            canvas.text({frame.right(), top, axisWidth + 5, 12},
                        qformat("{} {} {}{}", name, formatNumber(std::abs(level)), unit, markOf(key)),
                        {theme.muted, Theme::Font::Small, Qt::AlignRight});
        }
        canvas.text({frame.left(), frame.top() - 2, frame.width() - 2, 12}, title,
                    {theme.faint, Theme::Font::Small, Qt::AlignRight});
        for (const Flight::Track& track : m_flight.tracks) {
            QPolygonF points;
            for (const SampleOf<float>& sample : track.*samples) {
                const QPointF point(xOf(sample.tick, frame), yOf(numberOf(sample)));
                if (std::isfinite(point.y()) && (points.isEmpty() || (point - points.back()).manhattanLength() >= 2.5))
                    points.append(point);
            }
            canvas.curve(
                points,
                withAlpha(session().colours().ofMachine(track.machine), &track == &m_flight.tracks.back() ? 1 : 0.6F),
                1);
        }
    };
    canvas.hotspot({area, "Height above, vertical speed below; a curve for each machine. * marks an assumed number.",
                    highlightOf(WalkerPart::Path)});
    plot(takeTop(area, area.height() * 0.5), "height", &Flight::Track::heights,
         {{"brake", "jump.brake_height", 1, "m"}, {"damper", "jump.damper_height", 1, "m", true}});
    plot(area.adjusted(0, 4, 0, 0), "vertical speed", &Flight::Track::climbRates,
         {{"braked to", "jump.brake_end_speed", -1, "m/s"},
          {"damper", "jump.damper_speed", -1, "m/s", true},
          {"brake", "jump.brake_start_speed", -1, "m/s"}});
}

std::vector<Event> JumpCard::lastPresses() const
{
    std::vector<Event> presses;
    for (const MachineId machine : recording().machineOrder()) {
        int wanted = 2;
        forEachEventOfKind(recording(), machine, entity(), walkerEvents.jumpPressed, {0, session().playhead()},
                           Direction::Backward, [&](const Event& event) {
                               presses.push_back(event);
                               return --wanted > 0;
                           });
    }
    std::ranges::stable_sort(presses, std::greater(), &Event::tick);
    // Presses that are further apart are unrelated.
    if (presses.size() > 1)
        presses.resize(presses[0].tick - presses[1].tick <= 2 * Tick{header().tickRate} &&
                               presses[0].id.machine == presses[1].id.machine
                           ? 2
                           : 1);
    return presses;
}

void JumpCard::paintPresses(Canvas& canvas, const QRectF& row) const
{
    const Theme& theme = canvas.theme();
    const std::vector<Event> presses = lastPresses();
    if (presses.empty()) {
        canvas.text(row, "no key press recorded so far", {theme.faint});
        return;
    }
    const double window = header().tuningNumber("jump.double_tap").value_or(0.45F);
    const double gap = static_cast<double>(presses.front().tick - presses.back().tick) / header().tickRate;
    const QRectF axis(row.left() + 3, row.top(), 52, row.height());
    const double scale = axis.width() / std::max({1.4 * window, gap, 0.1});
    canvas.line({axis.left(), axis.center().y()}, {axis.right(), axis.center().y()}, theme.faint);
    canvas.box({axis.left(), axis.center().y() - 4, window * scale, 8}, withAlpha(theme.accent, 0.45F));
    for (const double time : {0.0, gap})
        canvas.dot({axis.left() + time * scale, axis.center().y()}, 3, theme.text);
    const std::string asked = presses.front().values.text(walkerEvents.jumpPressed["jumpKind"]);
    const char* relation = asked == "jet" ? "<" : "≥";
    canvas.text(row.adjusted(65, 0, 0, 0),
                presses.size() == 1 ? qformat("one press: asks for a {}", asked)
                                    : qformat("gap {} s {} {} s: asks for a {}", formatNumber(gap), relation,
                                              formatNumber(window), asked),
                {theme.text});
    canvas.hotspot(
        {row, qformat("Pressed on {} in tick {}{}. A second press within the {} s window asks for a jet.",
                      presses.front().id.machine, presses.size() > 1 ? fmt::format("{} and ", presses.back().tick) : "",
                      presses.front().tick, formatNumber(window))});
}

void JumpCard::paintAnswers(Canvas& canvas, const QRectF& row) const
{
    const auto accepted = lastOnServer(walkerEvents.jumpAccepted);
    const auto refused = lastOnServer(walkerEvents.jumpRefused);
    QRectF rest = row;
    if (accepted) {
        const std::string kind = accepted->values.text(walkerEvents.jumpAccepted["jumpKind"]);
        const bool shortOfFuel =
            kind == "hop" && accepted->values.text(walkerEvents.jumpAccepted["requested"]) == "jet";
        const char* ending = " accepted";
        if (shortOfFuel)
            ending = ", too little fuel";
        else if (refused)
            ending = ",";
        rest.adjust(6 + canvas.text(row,
                                    qformat("server: {} #{}{}", kind,
                                            accepted->values.text(walkerEvents.jumpAccepted["number"]), ending),
                                    {canvas.theme().muted}),
                    0, 0, 0);
    }
    if (refused) {
        const bool latest = !accepted || refused->tick >= accepted->tick;
        const char* label = "server refused";
        if (accepted)
            label = latest ? "then refused" : "last refusal";
        canvas.text(rest, qformat("{}: {}", label, refused->values.text(walkerEvents.jumpRefused["reason"])),
                    {latest ? canvas.theme().warning : canvas.theme().faint});
        canvas.hotspot({row, "Refused " + ageOf(*refused)});
    }
}

void JumpCard::paintReadouts(Canvas& canvas, QRectF area) const
{
    const Theme& theme = canvas.theme();
    const auto cooldown = serverState().get(fields::jump::cooldownLeft);
    const auto seen = state().get(fields::jump::seen);
    const auto number = state().get(fields::jump::number);
    QString owner;
    for (const MachineId machine : recording().machineOrder()) {
        if (const State* copy = session().state(machine, entity()); copy && copy->orZero(fields::body::owner))
            owner += (owner.isEmpty() ? "physics on " : " and ") + session().nameOf(machine);
    }
    canvas.text(takeTop(area),
                dotted({seen && number ? qformat("seen {} of {}", *seen, *number) : "",
                        cooldown > 0 ? qformat("cooldown {:.1f} s{}", *cooldown, markOf("jump.cooldown")) : "", owner}),
                {seen && number && seen != number ? theme.warning : theme.muted});

    const Flight::Figures figures = m_flight.figuresAt(session().playhead());
    canvas.text(
        takeTop(area),
        dotted({figures.apex ? qformat("apex {} m", formatNumber(*figures.apex, 1)) : "",
                figures.airTicks > 0 ? qformat("air {}", analysis::seconds(figures.airTicks, header().tickRate)) : "",
                figures.landingSpeed ? qformat("landed at {} m/s", formatNumber(*figures.landingSpeed, 1)) : ""}),
        {theme.muted});

    const auto phase = state().get(fields::jump::phase);
    const auto height = state().get(fields::body::height);
    const auto climb = state().get(fields::body::velocity[1]);
    QString climbText;
    if (climb && !(std::abs(*climb) < leastClimbRate))
        climbText = qformat("{} {} m/s", *climb > 0 ? "rising" : "sinking", formatNumber(std::abs(*climb), 1));
    canvas.text(
        area, dotted({phase ? nameOf(*phase) : "", height ? qformat("{} m", formatNumber(*height, 1)) : "", climbText}),
        {theme.text, Theme::Font::Body});
}

} // namespace walkerscope::ui
