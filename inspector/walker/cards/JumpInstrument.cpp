#include "inspector/walker/cards/JumpInstrument.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// In m/s. A lower vertical speed would be shown as 0.
constexpr float leastClimbRate = 0.05F;
constexpr qreal jumpNotesHeight = 78;
constexpr const char* swallowedSoundCheck = "sound-swallowed";

} // namespace

JumpInstrument::JumpInstrument(const Session& session)
    : InstrumentDrawing(session, instruments::jump, "Jump"),
      m_events(
          {walkerEvents.jumpAccepted, walkerEvents.jumpRefused},
          {walkerEvents.jumpPressed, walkerEvents.jumpPlayed, walkerEvents.brakeStarted, walkerEvents.groundTouched}),
      m_sounds({walkerEvents.jumpAccepted},
               {walkerEvents.jumpPlayed, walkerEvents.soundRequested, walkerEvents.soundStarted})
{
}

InstrumentDrawing::Content JumpInstrument::content() const
{
    if (!knowsGroup(state(), "jump"))
        return Content::Nothing;
    const bool idle = state().get(fields::jump::number) == 0 && serverState().orZero(fields::jump::number) == 0 &&
                      state().orZero(fields::jump::phase) == JumpPhase::Ground;
    return idle && !lastOnServer(walkerEvents.jumpRefused) && lastPresses().empty() ? Content::TitleOnly
                                                                                    : Content::Full;
}

bool JumpInstrument::isActive() const
{
    return state().orZero(fields::jump::phase) != JumpPhase::Ground;
}

bool JumpInstrument::shows(const analysis::Finding& finding) const
{
    return InstrumentDrawing::shows(finding) || finding.check == swallowedSoundCheck;
}

QStringList JumpInstrument::summary() const
{
    const auto number = state().get(fields::jump::number);
    const auto kind = state().get(fields::jump::kind);
    const auto fuel = state().get(fields::jump::fuel);
    QString jumps;
    if (number)
        jumps = *number == 0 ? "none so far" : qformat("{} #{}", kind ? nameOf(*kind) : "jump", *number);
    return {jumps, fuel ? qformat("fuel {}", shortNumber(fuel, 0)) : ""};
}

QStringList JumpInstrument::summaryOfOtherRun() const
{
    const OtherRun& other = session().otherRun();
    const auto subject = session().inOtherRun(analysis::Subject{session().machine(), entity()});
    const Tick tick = playhead() + other.shift;
    const TickRange ticks =
        subject ? Flight::find(*other.recording, subject->machine, subject->entity, tick) : TickRange();
    const auto apex =
        subject && !ticks.empty()
            ? Flight::read(*other.recording, subject->machine, subject->entity, ticks).figuresAt(tick).apex
            : std::nullopt;
    return QStringList{apex ? qformat("apex {} m", shortNumber(apex)) : ""} + summary();
}

void JumpInstrument::forget()
{
    m_story = {};
    m_earlier.reset();
    m_events.forget();
    m_sounds.forget();
}

void JumpInstrument::followPlayhead()
{
    if (m_story.flight.ticks.contains(playhead()))
        return;
    // A flight is shown from its key presses on, which come a little before it.
    const auto flightAt = [this](Tick tick) { return Flight::find(recording(), session().machine(), entity(), tick); };
    TickRange ticks = flightAt(playhead());
    if (!ticks.contains(playhead()))
        ticks = flightAt(playhead() + header().tickRate);
    if (ticks == m_story.flight.ticks)
        return;
    m_story = ticks.empty() ? FlightStory() : FlightStory::read(*this, ticks);
    m_earlier.reset();
}

const std::vector<TickRange>& JumpInstrument::earlierFlights()
{
    constexpr std::size_t most = 3;
    if (m_earlier)
        return *m_earlier;
    std::vector<TickRange>& flights = m_earlier.emplace();
    for (TickRange later = m_story.flight.ticks; !later.empty() && flights.size() < most;) {
        const Tick end = later.first - 1;
        later = Flight::find(recording(), session().machine(), entity(), end).intersected({0, end});
        if (!later.empty())
            flights.push_back(later);
    }
    return flights;
}

void JumpInstrument::drawBody(Canvas& canvas, QRectF area)
{
    followPlayhead();
    const Block flight{{236, 130}, {6, 3}, [this](Canvas& on, QRectF room) { drawFlight(on, room); }};
    const Block notes{{236, jumpNotesHeight}, {1, 0}, [this](Canvas& on, QRectF room) { drawNotes(on, room); }};
    const Block earlier{{236, 36}, {1, 0}, [this](Canvas& on, QRectF room) { drawEarlier(on, room); }};
    const Block events{
        {236, 54}, {1, 1}, [this](Canvas& on, QRectF room) {
            drawHeading(on, room, "Events");
            NearbyEvents& listed = finding() && finding()->check == swallowedSoundCheck ? m_sounds : m_events;
            listed.drawList(on, room, *this, [this](const Event&) { return highlightOf(WalkerPart::Path); });
        }};
    const Block compact{
        {}, {}, [this](Canvas& on, QRectF room) {
            constexpr qreal leastFlight = 130;
            const qreal lines = std::floor((room.height() - leastFlight - 18) / Canvas::lineHeight);
            drawNotes(on, takeBottom(room, std::clamp(18 + lines * Canvas::lineHeight, 18.0, jumpNotesHeight)));
            drawFlight(on, room);
        }};
    Block wideFlight = flight;
    wideFlight.least.setWidth(440);
    Block tallFlight = flight;
    tallFlight.least.setHeight(200);
    drawFirstFitting(canvas, area,
                     {beside({wideFlight, above({notes, earlier, events})}),
                      beside({wideFlight, above({notes, earlier})}), above({tallFlight, beside({notes, earlier})}),
                      above({tallFlight, notes, earlier, events}), compact});
}

void JumpInstrument::drawFlight(Canvas& canvas, const QRectF& area)
{
    if (!m_story.ticks.empty()) {
        std::vector<TickRange> overlaid;
        if (!m_overlaid.empty())
            std::ranges::copy_if(earlierFlights(), std::back_inserter(overlaid),
                                 [this](TickRange flight) { return m_overlaid.contains(flight.first); });
        drawFlightChart(canvas, area, m_story, overlaid, *this);
    } else if (recording().hasField(session().machine(), fields::jump::phase.id)) {
        canvas.text(area, "no jump so far", {canvas.theme().faint, Theme::Font::Small, Qt::AlignHCenter});
    } else {
        drawMissing(canvas, area, "the field jump.phase or the event jump.played");
    }
}

void JumpInstrument::drawEarlier(Canvas& canvas, QRectF area)
{
    const Theme& theme = canvas.theme();
    drawHeading(canvas, area, "Lay an earlier jump over this one");
    QRectF row = takeTop(area, 20);
    if (earlierFlights().empty())
        canvas.text(row, "There is none.", {theme.faint});
    for (const TickRange& flight : earlierFlights()) {
        const QString time = session().timeOf(flight.first, 1);
        const qreal width = canvas.widthOf(time, Theme::Font::SmallFigures);
        if (row.width() < width + 18)
            break;
        const QRectF place = takeLeft(row, 18);
        const QRectF check(place.left() + 1, place.center().y() - 6, 12, 12);
        const bool isOn = m_overlaid.contains(flight.first);
        canvas.outline(check, isOn ? theme.accent : theme.muted);
        if (isOn)
            canvas.box(check.adjusted(3, 3, -3, -3), theme.accent, 1);
        canvas.hotspot({.area = place,
                        .tip = "Lay the jump at " + time + " over this one",
                        .action = [this, first = flight.first] {
                            if (m_overlaid.erase(first) == 0)
                                m_overlaid.insert(first);
                        }});
        const QRectF name = takeLeft(row, width + 14);
        canvas.text(name, time, {theme.text, Theme::Font::SmallFigures});
        canvas.hotspot({name, "Go to this jump", {}, always(flight.first)});
    }
}

std::vector<Event> JumpInstrument::lastPresses() const
{
    std::vector<Event> presses;
    for (const MachineId machine : recording().machineOrder()) {
        int wanted = 2;
        forEachEventOfKind(recording(), machine, entity(), walkerEvents.jumpPressed, {0, playhead()},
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

void JumpInstrument::drawPresses(Canvas& canvas, QRectF row) const
{
    const Theme& theme = canvas.theme();
    const std::vector<Event> presses = lastPresses();
    if (presses.empty()) {
        canvas.text(
            row, hasEvents(walkerEvents.jumpPressed) ? "no key press so far" : "no key press (the event jump.pressed)",
            {theme.faint});
        return;
    }
    const auto window = header().tuningNumber("jump.double_tap");
    const double gap = static_cast<double>(presses.front().tick - presses.back().tick) / header().tickRate;
    const std::string asked = presses.front().values.text(walkerEvents.jumpPressed["jumpKind"]);
    canvas.hotspot(
        {row,
         qformat("Pressed on {}. A second press within the window asks for a jet.", presses.front().id.machine),
         {},
         always(presses.front().tick)});
    if (window) {
        const QRectF axis = takeLeft(row, 44).adjusted(3, 0, -10, 0);
        const auto xOf = [&](double time) {
            return axis.left() + axis.width() * withinOne(time / std::max({1.4 * *window, gap, 0.1}));
        };
        canvas.rule(axis.left(), axis.right(), axis.center().y(), theme.faint);
        canvas.box({QPointF(axis.left(), axis.center().y() - 4), QPointF(xOf(*window), axis.center().y() + 4)},
                   withAlpha(theme.accent, 0.45F));
        for (const double time : {0.0, gap})
            canvas.dot({xOf(time), axis.center().y()}, 3, theme.text);
    }
    const std::string against =
        window ? fmt::format(" {} {} s", gap < *window ? "<" : "≥", shortNumber(window, 2)) : "";
    const std::string how = presses.size() == 1 ? "one press" : fmt::format("gap {} s{}", shortNumber(gap, 2), against);
    canvas.firstFitting(row, {qformat("{}: asks for a {}", how, asked), qformat("{}: {}", how, asked)}, {theme.text});
}

void JumpInstrument::drawAnswers(Canvas& canvas, QRectF row) const
{
    const auto accepted = lastOnServer(walkerEvents.jumpAccepted);
    const auto refused = lastOnServer(walkerEvents.jumpRefused);
    if (!accepted && !refused && !hasEvents(walkerEvents.jumpAccepted))
        canvas.text(row, "no answer (the event jump.accepted)", {canvas.theme().faint});
    const bool isRefusalLast = refused && (!accepted || refused->tick >= accepted->tick);
    if (accepted) {
        const std::string kind = accepted->values.text(walkerEvents.jumpAccepted["jumpKind"]);
        const bool shortOfFuel =
            kind == "hop" && accepted->values.text(walkerEvents.jumpAccepted["requested"]) == "jet";
        const char* ending = shortOfFuel ? ", too little fuel" : " accepted";
        const QString words =
            qformat("server: {} #{}{}", kind, accepted->values.text(walkerEvents.jumpAccepted["number"]),
                    isRefusalLast ? "," : ending);
        canvas.hotspot({takeLeft(row, canvas.text(row, words, {canvas.theme().muted}) + 6),
                        "Accepted " + ageOf(accepted->tick),
                        {},
                        always(accepted->tick)});
    }
    if (!isRefusalLast)
        return;
    const QString reason = qs(refused->values.text(walkerEvents.jumpRefused["reason"]));
    canvas.firstFitting(row, {(accepted ? "then refused: " : "server refused: ") + reason, "refused"},
                        {canvas.theme().warning});
    canvas.hotspot({row, "Refused " + ageOf(refused->tick), {}, always(refused->tick)});
}

void JumpInstrument::drawNotes(Canvas& canvas, QRectF area) const
{
    const Theme& theme = canvas.theme();
    area.setHeight(std::min(area.height(), jumpNotesHeight));
    const auto phase = state().get(fields::jump::phase);
    const auto height = state().get(fields::body::height);
    const auto climb = state().get(fields::body::velocity[1]);
    QString climbText;
    if (climb && !(std::abs(*climb) < leastClimbRate))
        climbText = qformat("{} {} m/s", *climb > 0 ? "rising" : "sinking", shortNumber(std::abs(*climb)));
    canvas.parts(takeBottom(area, 18),
                 {phase ? nameOf(*phase) : "", height ? qformat("{} m", shortNumber(height)) : "", climbText},
                 {theme.text, Theme::Font::Body});

    for (const auto drawRow : {&JumpInstrument::drawPresses, &JumpInstrument::drawAnswers}) {
        if (area.height() >= Canvas::lineHeight)
            (this->*drawRow)(canvas, takeTop(area));
    }

    const auto cooldown = serverState().get(fields::jump::cooldownLeft);
    const auto seen = state().get(fields::jump::seen);
    const auto number = state().get(fields::jump::number);
    QString owner;
    for (const MachineId machine : recording().machineOrder()) {
        if (stateOn(machine).orZero(fields::body::owner))
            owner += (owner.isEmpty() ? "physics on " : " and ") + session().nameOf(machine);
    }
    canvas.parts(takeTop(area),
                 {seen && number ? qformat("seen {} of {}", *seen, *number) : "", owner,
                  cooldown > 0 ? qformat("cooldown {} s{}", shortNumber(cooldown), markOf("jump.cooldown")) : ""},
                 {seen && number && seen != number ? theme.warning : theme.muted});

    const Flight::Figures figures = m_story.flight.figuresAt(playhead());
    canvas.parts(
        takeTop(area),
        {figures.apex ? qformat("apex {} m", shortNumber(figures.apex)) : "",
         figures.landingSpeed ? qformat("landed at {} m/s", shortNumber(figures.landingSpeed)) : "",
         figures.airTicks > 0 ? qformat("air {}", analysis::seconds(figures.airTicks, header().tickRate)) : ""},
        {theme.muted});
}

} // namespace walkerscope::ui
