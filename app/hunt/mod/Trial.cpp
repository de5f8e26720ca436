#include "app/hunt/mod/Trial.h"

#include "protocol/model/CommonEvents.h"
#include "protocol/model/ScriptFaultEvents.h"
#include "sim/scenario/ScenarioTables.h"
#include "sim/scenario/TomlWriter.h"
#include "sim/scripted/ScriptedSimulation.h"

namespace walkerscope::hunting {
namespace {

class SymptomReader {
public:
    SymptomReader(const sim::Scripts& scripts, const sim::scripted::ScriptedSimulation& simulation, Trial& trial)
        : m_scripts(scripts), m_simulation(simulation), m_trial(trial)
    {
    }

    void read(const Event& event)
    {
        const Values& values = event.values;
        const bool isSettled = !values.find("pending");
        // A joiner runs a property's callback for itself, and makes the calls that it needs there.
        if (event.kind == commonEvents.callback)
            m_callbacks.insert(event.id.text());
        else if ((event.kind == commonEvents.engineCall && !m_callbacks.contains(event.cause.text())) ||
                 event.kind == commonEvents.scriptWrite)
            m_sites[event.id.text()] = siteOf(values);
        else if (event.kind == commonEvents.rpcSent)
            m_sent.emplace(values.text("method"));
        else if (event.kind == commonEvents.copyDiffers && isSettled)
            add("never-agrees", values.text("field"), event);
        else if (event.kind == scriptFaultEvents.clientsDiffer && isSettled)
            add("clients-differ", values.text("subject"), event);
        else if (event.kind == scriptFaultEvents.joinerReplays)
            add("joiner-replays", values.text("field"), event);
        else if (event.kind == commonEvents.rpcDropped && values.flag("byRouting"))
            add("rpc-dropped", values.text("method"), event);
        else if (event.kind == scriptFaultEvents.broadcastStayed)
            add("broadcast-from-client", values.text("method"), event);
        else if (event.kind == scriptFaultEvents.replicationError)
            add("replication-error", values.text("subject"), event);
        else if (event.kind == commonEvents.stateLoaded && !values.text("mismatch").empty())
            add("save-load", values.text("class"), event);
        else if (event.kind == scriptFaultEvents.callStopped)
            m_trial.stoppedMethods.insert(innermostMethodOf(event));
        else if (event.kind == commonEvents.engineError)
            readError(event);
    }

    void finish()
    {
        // Where every machine runs the same code, it is enough that one of them can send the call.
        std::erase_if(m_trial.symptoms, [this](const Symptom& symptom) {
            return (symptom.check == "script-error" && m_trial.failedMethods.contains(symptom.subject)) ||
                   (symptom.check == "rpc-dropped" && m_sent.contains(symptom.subject));
        });
    }

private:
    enforce::Site siteOf(const Values& values) const
    {
        const enforce::Script* script = m_scripts.find(values.text("file"));
        const std::int64_t line = values.integer("line").value_or(0);
        return script && line >= 1 ? enforce::Site{script, script->lineStarts[line - 1]} : enforce::Site();
    }

    void add(const char* check, std::string subject, const Event& event)
    {
        const enforce::Site own = siteOf(event.values);
        m_trial.symptoms.push_back({check, std::move(subject), event.id.machine, m_simulation.entityName(event.entity),
                                    event.values, own.script ? own : m_sites[event.cause.text()]});
    }

    /// The stack's second line ends with it.
    static std::string innermostMethodOf(const Event& event)
    {
        const std::string stack = event.values.text("stack");
        const std::vector<std::string_view> lines = split(stack, '\n');
        return lines.size() < 2 ? "" : std::string(lines[1].substr(lines[1].rfind(' ') + 1));
    }

    void readError(const Event& event)
    {
        std::string method = innermostMethodOf(event);
        if (method.empty())
            return;
        if (event.id.machine == "dee")
            add("script-error", std::move(method), event);
        else
            m_trial.failedMethods.insert(std::move(method));
    }

    const sim::Scripts& m_scripts;
    const sim::scripted::ScriptedSimulation& m_simulation;
    Trial& m_trial;
    std::unordered_map<std::string, enforce::Site> m_sites; ///< By event.
    std::unordered_set<std::string> m_callbacks;
    std::set<std::string> m_sent;
};

/// An answer that gives the object which a call has lacked: the world's entity of that class, or a new plain object.
std::optional<sim::scripted::DrawnAnswer> objectAnswerFor(const sim::survey::ModSurvey& survey, const Draft& draft,
                                                          enforce::Types& types,
                                                          const sim::scripted::StoppedCalls::Stop& stop)
{
    if (stop.lacksClass.empty() || !canAnswerWithObject(types, stop))
        return std::nullopt;
    if (!survey.places().of(stop.lacksClass) && !types.named(stop.lacksClass).isA("IEntity") &&
        !types.named(stop.lacksClass).isA("GenericComponent"))
        return sim::scripted::DrawnAnswer{std::string(stop.needs),
                                          toml::array{toml::table{{"class", stop.lacksClass}}}};
    const sim::survey::World world = worldOf(survey, draft);
    if (const sim::survey::World::Entity* entity = world.entityWith(stop.lacksClass))
        return sim::scripted::DrawnAnswer{std::string(stop.needs), toml::array{'@' + entity->name}};
    return std::nullopt;
}

void readStops(const sim::survey::ModSurvey& survey, sim::scripted::ScriptedSimulation& simulation, const Draft& draft,
               std::uint64_t seed, Trial& trial)
{
    std::vector<sim::scripted::StoppedCalls::Stop> stops = simulation.stoppedCalls();
    // A property can only be compared once it is known.
    std::ranges::copy(simulation.unknownProperties(), std::back_inserter(stops));
    for (const sim::scripted::StoppedCalls::Stop& stop : stops) {
        const auto isIt = [&stop](const sim::scripted::DrawnAnswer& answer) { return answer.call == stop.needs; };
        if (!stop.reason.empty())
            trial.stops.emplace(stop.reason.substr(0, stop.reason.find('\n')), stop.site.script);
        if (!stop.lacksClass.empty())
            trial.wantedClasses.emplace(stop.lacksClass);
        if (const enforce::Routine* voider = stop.voidedBy ? survey.graph().find(*stop.voidedBy) : nullptr)
            trial.voided.emplace_back(stop.site, voider);
        if (stop.nullMember)
            trial.nullMembers.push_back(stop.nullMember);
        if (std::ranges::any_of(draft.answers, isIt) || std::ranges::any_of(trial.wantedAnswers, isIt))
            continue;
        if (auto answer = stop.lacksClass.empty() ? drawAnswer(simulation.types(), stop, seed)
                                                  : objectAnswerFor(survey, draft, simulation.types(), stop))
            trial.wantedAnswers.push_back(std::move(*answer));
    }
}

} // namespace

Trial TrialRunner::run(const Draft& draft, const Progress& progress, std::uint64_t seed,
                       const std::vector<std::string>& overrides)
try {
    progress.report(0);
    ScenarioToml tables = trialTablesOf(m_survey, draft);
    if (!overrides.empty())
        tables = sim::parseTables(sim::writeScenario(tables), "trial", overrides);
    if (!draft.steps.empty() || seed != 0 || !draft.isCoarse)
        return simulate(draft, std::move(tables), progress, seed);

    std::string text = sim::writeScenario(tables);
    std::unique_lock lock(m_mutex);
    if (const auto known = m_withoutSteps.find(text); known != m_withoutSteps.end())
        return known->second;
    lock.unlock();
    Trial trial = simulate(draft, std::move(tables), progress, seed);
    lock.lock();
    constexpr std::size_t mostKept = 500;
    if (m_withoutSteps.size() >= mostKept)
        m_withoutSteps.clear();
    return m_withoutSteps[std::move(text)] = std::move(trial);
} catch (const Error& error) {
    return {.refusal = error.what()};
}

Trial TrialRunner::simulate(const Draft& draft, ScenarioToml tables, const Progress& progress, std::uint64_t seed)
{
    /// Lends facts until the simulation that uses them has gone.
    struct Loan {
        TrialRunner& lender;
        Facts facts{};

        ~Loan()
        {
            const std::scoped_lock lock(lender.m_mutex);
            lender.m_idleFacts.push_back(std::move(facts));
        }
    };
    const sim::survey::ModSurvey& survey = m_survey;
    std::unique_lock lock(m_mutex);
    if (m_idleFacts.empty())
        m_idleFacts.push_back(std::make_shared<sim::scripted::SourceFacts>(survey.program()));
    const Loan loan{*this, std::move(m_idleFacts.back())};
    m_idleFacts.pop_back();
    lock.unlock();

    sim::scripted::ScriptedScenario scenario = sim::scripted::readScriptedScenario(
        std::move(tables), [&survey](const sim::ScriptPaths&) { return survey.scripts(); },
        {.describe = [](const TomlTable&, Header&) {}}, loan.facts);
    scenario.isTrial = true;
    scenario.stride = draft.isCoarse ? sim::tickRate / 10 : 1;
    const Tick lastTick = scenario.lastTick;
    sim::scripted::ScriptedSimulation simulation(std::move(scenario));
    Trial trial;
    SymptomReader reader(*survey.scripts(), simulation, trial);
    for (;; simulation.step()) {
        for (const Frame& frame : simulation.frames()) {
            for (const Event& event : frame.events)
                reader.read(event);
        }
        if (simulation.finished())
            break;
        progress.report(0);
    }
    reader.finish();
    readStops(survey, simulation, draft, seed, trial);
    trial.ticks = simulation.tick();
    trial.usedAnswers = simulation.usedAnswers();
    trial.reached = simulation.ran().reached();
    trial.isValid = simulation.tick() == lastTick;
    trial.refusal = trial.isValid ? "" : simulation.stopReason().substr(0, simulation.stopReason().find('\n'));
    return trial;
}

} // namespace walkerscope::hunting
