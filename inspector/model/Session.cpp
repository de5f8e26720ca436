#include "inspector/model/Session.h"

#include "inspector/model/Expressions.h"
#include "inspector/model/KindModel.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/scene/FaultMarks.h"
#include "inspector/model/scene/ModelLibrary.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/LogKeys.h"
#include "recordings/store/Writer.h"

namespace walkerscope::ui {
namespace {

constexpr std::size_t mostPanes = 4;

/// Returns how many machines the mode can show in addition to the selected one.
std::size_t maxMachinesBeside(ViewMode mode)
{
    switch (mode) {
    case ViewMode::Single: return 0;
    case ViewMode::Split: return mostPanes - 1;
    default: return SIZE_MAX;
    }
}

std::unique_ptr<Recording> emptyRecording()
{
    Bytes bytes;
    Writer(sinkInto(bytes), Header()).finish();
    return std::make_unique<Recording>(storageOf(std::move(bytes)), "");
}

std::uint64_t nextHeaderNumber()
{
    static std::uint64_t last = 0;
    return ++last;
}

} // namespace

Session::Session()
    : m_recording(emptyRecording()), m_expressions(std::make_unique<Expressions>(*this)),
      m_models(std::make_unique<ModelLibrary>(m_activity, m_notices, [this] { announce(Picture); }))
{
}

Session::~Session() = default;

void Session::onChange(int aspects, const QObject* receiver, const std::function<void()>& react) const
{
    connect(this, &Session::changed, receiver, [aspects, react](int changed) {
        if ((changed & aspects) != 0)
            react();
    });
}

void Session::announce(int aspects)
{
    if ((aspects & Playhead) != 0)
        m_frames.forgetFrames();
    if ((aspects & Selection) != 0)
        m_frames.forgetCopies();
    m_expressions->react(aspects);
    emit changed(aspects);
}

void Session::open(std::unique_ptr<Recording> recording, Source source, ViewState view)
{
    m_recording = recording ? std::move(recording) : emptyRecording();
    m_source = std::move(source);
    m_view = std::move(view);
    m_view.playhead = m_recording->ticks().clamp(m_view.playhead);
    m_verdict = {};
    m_judged = false;
    m_event.reset();
    m_finding.reset();
    m_fault.reset();
    m_matches.clear();
    m_otherRun = {};
    m_highlight = {};
    m_colours.forgetTeams();
    m_lintFindings.clear();
    m_ownChecks.clear();
    m_models->useBundle(m_source.bundle ? modelMembersOf(m_source.bundle->members) : ModelMembers());
    m_headerNumber = nextHeaderNumber();
    announce(Everything & ~Looks);
}

void Session::changeHeader(const std::function<void(Recording&)>& change)
{
    change(*m_recording);
    if (!m_ownChecks.empty()) {
        Header checked = header();
        std::erase_if(checked.expectations, [this](const Expectation& stored) {
            return std::ranges::count(m_ownChecks, stored.name, &Expectation::name) > 0;
        });
        std::ranges::copy(m_ownChecks, std::back_inserter(checked.expectations));
        m_recording->setHeader(std::move(checked));
    }
    m_headerNumber = nextHeaderNumber();
    announce(Everything & ~NewRecording & ~Growth);
}

void Session::addCheck(const Expectation& check)
{
    std::erase_if(m_ownChecks, [&check](const Expectation& own) { return own.name == check.name; });
    m_ownChecks.push_back(check);
    changeHeader([](Recording&) {});
}

void Session::grow(Index index)
{
    const Tick oldEdge = m_recording->ticks().last;
    const auto counts = [this] {
        return std::tuple(m_recording->machines().size(), m_recording->entities().size(),
                          m_recording->index().layers.size(), m_recording->revision());
    };
    const auto oldCounts = counts();
    m_recording->grow(std::move(index));
    m_view.playhead = m_recording->ticks().clamp(m_view.playhead);
    // A slower machine may only just have reported the playhead's tick.
    const bool nearEdge = m_view.playhead >= oldEdge - 3 * Tick{header().tickRate};
    int aspects = Growth;
    if (nearEdge)
        aspects |= Playhead;
    if (counts() != oldCounts)
        aspects |= Selection | Playhead;
    announce(aspects);
}

void Session::setLink(std::optional<LinkState> state, double speed, std::vector<std::string> silent)
{
    if (std::tie(m_source.link, m_source.speed, m_source.silent) == std::tie(state, speed, silent))
        return;
    m_source.link = state;
    m_source.speed = speed;
    m_source.silent = std::move(silent);
    announce(Link);
}

void Session::edit(int aspects, const std::function<void(ViewState&)>& change)
{
    const ViewState before = m_view;
    change(m_view);
    if (m_view == before)
        return;
    emit edited(before);
    announce(aspects);
}

void Session::seek(Tick tick)
{
    emit aboutToSeek();
    scrubTo(tick);
}

void Session::scrubTo(Tick tick)
{
    emit sought();
    advanceTo(tick);
}

void Session::advanceTo(Tick tick)
{
    tick = m_recording->ticks().clamp(tick);
    if (std::exchange(m_view.playhead, tick) != tick)
        announce(Playhead);
}

EntityId Session::entity() const
{
    if (const EntityInfo* entity = m_recording->findEntity(m_view.entity))
        return entity->id;
    return m_recording->entities().empty() ? noEntity : m_recording->entities().front().id;
}

MachineId Session::machine() const
{
    return m_recording->findMachine(m_view.machine)
        .value_or(m_recording->server().value_or(m_recording->machines().empty() ? -1 : 0));
}

void Session::select(EntityId entity)
{
    if (entity != noEntity)
        edit(Selection, [&](ViewState& view) { view.entity = m_recording->entityName(entity); });
}

void Session::selectMachine(MachineId machine)
{
    edit(Selection, [&](ViewState& view) { view.machine = m_recording->machines()[machine].name; });
}

EntityId Session::entityOf(std::string_view instrument) const
{
    const auto pin = m_view.pinned.find(instrument);
    const EntityInfo* pinned = pin == m_view.pinned.end() ? nullptr : m_recording->findEntity(pin->second);
    return pinned ? pinned->id : entity();
}

std::vector<MachineId> Session::shownMachines() const
{
    std::vector<MachineId> shown;
    const MachineId selected = machine();
    std::size_t room = maxMachinesBeside(m_view.mode);
    for (const MachineId other :
         m_view.beside.empty() && room > 0 ? foremostMachines(*this, entity()) : m_recording->machineOrder()) {
        const bool wanted =
            m_view.beside.empty() || std::ranges::count(m_view.beside, m_recording->machines()[other].name) > 0;
        if (other == selected || (wanted && room > 0))
            shown.push_back(other);
        room -= other != selected && wanted && room > 0 ? 1 : 0;
    }
    return shown;
}

void Session::setMode(ViewMode mode)
{
    edit(Picture | Selection, [mode](ViewState& view) {
        view.mode = mode;
        view.beside.clear();
    });
}

void Session::showOrHideBeside(MachineId machine)
{
    std::vector<MachineId> shown = shownMachines();
    if (std::erase(shown, machine) == 0) {
        if (m_view.mode == ViewMode::Split && shown.size() == mostPanes)
            shown.erase(shown.back() == this->machine() ? shown.end() - 2 : shown.end() - 1);
        shown.push_back(machine);
    }
    if (shown.empty())
        return;
    const MachineId selected = std::ranges::count(shown, this->machine()) > 0 ? this->machine() : shown.front();
    edit(Selection | Picture, [&](ViewState& view) {
        view.mode = view.mode == ViewMode::Single ? ViewMode::Split : view.mode;
        view.machine = m_recording->machines()[selected].name;
        view.beside.clear();
        for (const MachineId other : shown)
            view.beside.push_back(m_recording->machines()[other].name);
    });
}

void Session::addPlot(const Plot& plot)
{
    edit(Plots, [&](ViewState& view) {
        if (std::ranges::none_of(view.plots, [&plot](const Plot& shown) { return shown.showsSameAs(plot); }))
            view.plots.push_back(plot);
    });
}

void Session::setVerdict(analysis::Verdict verdict)
{
    const auto busyChecks = [](const analysis::Verdict& of) {
        return std::ranges::count_if(of.judged, [](const auto& entry) { return entry.second > 0; });
    };
    const bool same = m_judged && verdict.findings == m_verdict.findings && verdict.notes == m_verdict.notes &&
                      verdict.notRun == m_verdict.notRun && verdict.wrongClocks == m_verdict.wrongClocks &&
                      verdict.warnings == m_verdict.warnings && busyChecks(verdict) == busyChecks(m_verdict);
    m_verdict = std::move(verdict);
    m_judged = true;
    if (!same)
        announce(Findings);
}

void Session::askForInstrument(EntityId entity, std::string_view topic)
{
    const KindModel& kind = KindModels::of(m_recording->kindOf(entity));
    if (const std::string instrument = kind.instrumentFor(topic); !instrument.empty())
        emit instrumentWanted(instrument);
    for (const CardDeclaration& card : m_finding ? header().declarations.cards : std::vector<CardDeclaration>()) {
        if (card.isFor(m_recording->kindOf(entity)) &&
            std::ranges::find_first_of(card.rows, m_finding->fields) != card.rows.end())
            emit instrumentWanted(instrumentOf(card));
    }
}

void Session::explain(const Event& event)
{
    // Copy first: `event` may refer to m_event itself.
    m_event = Event(event);
    m_finding.reset();
    m_fault.reset();
    seek(m_event->tick);
    announce(Focus);
}

void Session::focusOn(const DebugShape& shape, MachineId machine)
{
    m_event = Event{{m_recording->machines()[machine].name},
                    shape.tick,
                    std::string(commonEvents.shapeDrawn.name),
                    shape.entity,
                    {},
                    shape.values()};
    if (!shape.file.empty())
        m_event->values.add(logKeys::file, shape.file).add(logKeys::line, shape.line);
    m_finding.reset();
    m_fault.reset();
    select(m_event->entity);
    announce(Focus);
}

void Session::focusOn(const Event& event)
{
    explain(event);
    select(m_event->entity);
    if (const auto machine = m_recording->findMachine(m_event->id.machine))
        selectMachine(*machine);
    askForInstrument(m_event->entity, m_event->kind);
}

void Session::explain(const analysis::Finding& finding)
{
    m_finding = analysis::Finding(finding);
    m_fault.emplace(*m_recording, *m_finding);
    m_event = m_recording->event(m_finding->event);
    seek(m_finding->tick);
    announce(Focus);
    const EntityInfo* entity = m_recording->findEntity(m_finding->entity);
    askForInstrument(entity ? entity->id : noEntity, m_finding->check);
}

void Session::focusOn(const analysis::Finding& finding)
{
    explain(finding);
    const Camera camera = cameraForFinding(*this);
    const auto server = m_recording->server();
    edit(Selection | Picture, [&](ViewState& view) {
        if (!m_finding->entity.empty())
            view.entity = m_finding->entity;
        view.machine = m_finding->machine;
        std::erase_if(view.pinned, [](const auto& pin) { return pin.first != secondStatePin; });
        view.camera = camera;

        const bool onClient = server && m_recording->machines()[*server].name != m_finding->machine;
        view.mode = onClient ? ViewMode::Split : ViewMode::Single;
        view.beside = onClient ? std::vector{m_recording->machines()[*server].name, m_finding->machine}
                               : std::vector<std::string>();
    });
}

void Session::setLintFindings(std::vector<LintFinding> findings)
{
    if (std::exchange(m_lintFindings, std::move(findings)) != m_lintFindings)
        announce(Findings);
}

void Session::setMatches(std::vector<analysis::Match> matches)
{
    m_matches = std::move(matches);
    announce(Marks);
}

void Session::setOtherRun(OtherRun run)
{
    m_otherRun = std::move(run);
    announce(Playhead | Picture | Plots | Marks | Comparison);
}

void Session::setHighlight(const Highlight& highlight)
{
    if (std::exchange(m_highlight, highlight) != highlight)
        announce(Picture);
}

} // namespace walkerscope::ui
