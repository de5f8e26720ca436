#include "app/hunt/mod/Explorer.h"

#include "app/hunt/Search.h"
#include "app/hunt/mod/Mutator.h"
#include "sim/scripted/record/RanStatements.h"

#include <ranges>

namespace walkerscope::hunting {
namespace {

using sim::survey::ModSurvey;

/// Gives the draft what the trial has lacked. Returns whether that was anything.
bool supply(const ModSurvey& survey, Draft& draft, const Trial& trial)
{
    constexpr std::size_t mostClasses = 40;
    const auto size = [&draft] {
        return draft.answers.size() + draft.failingMethods.size() + draft.classes.size() + draft.settings.size();
    };
    const std::size_t before = size();
    // Only an action's own needs are made up, or every finding in the world would rest on them.
    for (const enforce::Variable* member :
         draft.steps.empty() ? std::span<const enforce::Variable* const>() : trial.nullMembers) {
        if (!survey.valuesOf(*member) || std::ranges::count(draft.settings, member, &Draft::Setting::member) > 0)
            continue;
        draft.need(survey.valuesOf(*member)->className);
        draft.settings.push_back({member});
    }
    std::ranges::copy(trial.wantedAnswers, std::back_inserter(draft.answers));
    draft.failingMethods.insert(trial.failedMethods.begin(), trial.failedMethods.end());
    for (const std::string& name : trial.wantedClasses) {
        if (survey.places().of(name) && draft.classes.size() < mostClasses && !worldOf(survey, draft).entityWith(name))
            draft.need(name);
    }
    return size() > before;
}

/// Runs the draft, and supplies what it lacks, until it lacks nothing that can be supplied. The draft is left as the
/// returned trial had it.
Trial runRepaired(const ModSurvey& survey, Draft& draft, const std::function<Trial(const Draft&)>& run)
{
    // Each round gets one branch further in every stopped call.
    constexpr int mostRounds = 10;
    Trial trial = run(draft);
    for (int round = 0; round < mostRounds; ++round) {
        Draft next = draft;
        if (!supply(survey, next, trial))
            break;
        Trial further = run(next);
        // An answer can make a loop endless.
        if (trial.isValid && !further.isValid)
            break;
        draft = std::move(next);
        trial = std::move(further);
    }
    return trial;
}

class Explorer {
public:
    Explorer(TrialRunner& trials, std::uint64_t seed, const Progress& progress)
        : m_survey(trials.survey()), m_trials(trials), m_seed(seed), m_progress(progress)
    {
    }

    Exploration takeResult() { return std::move(m_result); }

    void explore(const StartedWorlds::Started& world, const sim::survey::Start& start, bool isThorough)
    {
        m_result.reached = world.trial.reached;
        m_goals = goalsOf(m_survey, start);
        Mutator mutator(m_survey, start, m_seed, world.draft.answers.size());
        Draft first = world.draft;

        first.prepend(mutator.stepOf(start, isThorough));
        attempt(std::move(first), true);
        if (Draft local = m_kept.empty() ? Draft() : m_kept.front();
            !isThorough && !m_kept.empty() && mayLackReplication(start)) {
            local.withoutReplication = start.className;
            attempt(std::move(local), false);
        }
        if (!m_kept.empty())
            vary(mutator, start, isThorough);
        // A small change may be undone within a frame, or be rounded away.
        if (const auto larger = m_slowest ? mutator.withLargerNumbers(*m_slowest) : std::nullopt)
            attempt(*larger, false);
        if (!m_kept.empty() && !m_survey.derivedMembersOf(*m_survey.program().findClass(start.className)).empty())
            attempt(mutator.withEarlyCallbacks(m_kept.back()), false);
        if (hasReachedAll())
            m_result.blockers.clear();
    }

    void leaveAlone(const StartedWorlds::Started& world)
    {
        m_result.reached = world.trial.reached;
        m_result.blockers = world.trial.isValid ? world.trial.stops : StopReasons{{world.trial.refusal, nullptr}};
        Draft draft = world.draft;
        draft.isLong = draft.startsLate = true;
        const Trial trial = runRepaired(m_survey, draft, [this](const Draft& each) { return run(each); });
        for (const Symptom& symptom : trial.isValid ? std::span(trial.symptoms) : std::span<const Symptom>()) {
            // Without an action, nothing shows that the clients had agreed before.
            if (symptom.check != "clients-differ" && symptom.check != "script-error" &&
                symptom.check != "joiner-replays")
                keep(draft, symptom);
        }
    }

private:
    /// Goes on while it gets further. The quick round only removes obstacles; a thorough one also draws at random.
    void vary(Mutator& mutator, const sim::survey::Start& start, bool isThorough)
    {
        constexpr int quickPatience = 4;
        constexpr int thoroughPatience = 12;
        constexpr int triesWhenAllIsReached = 4;
        constexpr int mostTries = 32;
        const int patience = isThorough ? thoroughPatience : quickPatience;
        for (int tries = 0, inVain = 0; tries < mostTries && inVain < patience; ++tries) {
            if (hasReachedAll() && (!isThorough || tries >= triesWhenAllIsReached))
                return;
            std::optional<Draft> next;
            if (!isThorough || tries % 3 != 2)
                next = mutator.pastObstacle(m_kept.back(), obstaclesOf(m_survey, start, missedGoals(), m_latest),
                                            !isThorough);
            if (!next && !isThorough)
                return;
            const std::size_t kept = m_kept.size();
            attempt(next ? std::move(*next) : mutator.mutated(mutator.pick(m_kept), m_result.reached, hasReachedAll()),
                    false);
            inVain = m_kept.size() > kept ? 0 : inVain + 1;
        }
    }
    bool mayLackReplication(const sim::survey::Start& start) const
    {
        const sim::survey::Place* place = m_survey.places().of(start.className);
        return place && place->mayLackReplication && start.how == sim::survey::Start::CallOnServer;
    }

    std::vector<Goal> missedGoals() const
    {
        std::vector<Goal> missed = m_goals;
        std::erase_if(missed, [this](const Goal& goal) { return m_result.reached.contains(goal.address()); });
        return missed;
    }

    bool hasReachedAll() const { return missedGoals().empty(); }

    Trial run(const Draft& draft)
    {
        Trial trial = m_trials.run(draft, m_progress, draft.steps.empty() ? 0 : m_seed);
        m_result.ticks += trial.ticks;
        m_result.reached.insert(trial.reached.begin(), trial.reached.end());
        return trial;
    }

    void attempt(Draft draft, bool isFirst)
    {
        const std::size_t before = m_result.reached.size();
        const Trial trial = runRepaired(m_survey, draft, [this](const Draft& each) { return run(each); });
        if (!trial.isValid) {
            if (isFirst)
                m_result.blockers.emplace(trial.refusal, nullptr);
            return;
        }
        if (isFirst || (m_result.reached.size() > before && draft.withoutReplication.empty())) {
            if (draft.isLong && !m_slowest)
                m_slowest = draft;
            m_kept.push_back(draft);
            m_kept.back().isLong = false;
            m_result.blockers = trial.stops;
            m_latest = trial;
        }
        // What a failed call has left behind is not yet known to be unknown.
        if (!trial.failedMethods.empty())
            return;
        std::optional<Trial> control;
        for (const Symptom& symptom : trial.symptoms) {
            if (m_settled.contains(symptom.key()) || !m_judged.emplace(symptom.key(), symptom.machine).second)
                continue;
            if (!control) {
                Draft idle = draft;
                idle.steps.clear();
                control = run(idle);
            }
            if (control->isValid && !control->has(symptom.key()))
                narrow(draft, symptom);
        }
    }

    /// Drops what the symptom does not need, since each part may add a doubt.
    void narrow(Draft draft, const Symptom& symptom)
    {
        const auto shows = [&](const Draft& other) {
            const Trial trial = run(other);
            return trial.isValid && trial.failedMethods.empty() && trial.has(symptom.key());
        };
        const auto dropEach = [&](auto list, std::size_t fewest) {
            for (std::size_t i = (draft.*list).size(); i-- > 0 && (draft.*list).size() > fewest;) {
                Draft other = draft;
                (other.*list).erase((other.*list).begin() + static_cast<std::ptrdiff_t>(i));
                if (shows(other))
                    draft = std::move(other);
            }
        };
        dropEach(&Draft::steps, 1);
        dropEach(&Draft::settings, 0);
        dropEach(&Draft::skipped, 0);
        for (const auto flag : {&Draft::callsBackPerValue, &Draft::isLong}) {
            if (Draft other = draft; std::exchange(other.*flag, false) && shows(other))
                draft = std::move(other);
        }
        if (Draft other = draft; !std::exchange(other.withoutReplication, {}).empty() && shows(other))
            draft = std::move(other);
        else if (!draft.withoutReplication.empty() && symptom.check != "replication-error" &&
                 symptom.check != "rpc-dropped")
            return;

        // The last step must start from a state that agreed.
        if (Draft setUp = draft; setUp.steps.size() > 1) {
            setUp.steps.pop_back();
            Draft idle = setUp;
            idle.steps.clear();
            const Trial control = run(idle);
            if (!std::ranges::all_of(run(setUp).symptoms,
                                     [&](const Symptom& other) { return control.has(other.key()); }))
                return;
        }
        keep(draft, symptom);
    }

    void keep(const Draft& draft, const Symptom& symptom)
    {
        std::optional<Appraisal> appraisal =
            m_settled.contains(symptom.key()) ? std::nullopt : appraise(m_survey, draft, symptom);
        Draft exact = draft;
        exact.isCoarse = false;
        const Trial confirmed = appraisal ? run(exact) : Trial();
        if (!appraisal || !confirmed.has(symptom.key()))
            return;
        for (std::size_t i = 0; i < draft.answers.size(); ++i) {
            const sim::scripted::DrawnAnswer& answer = draft.answers[i];
            const std::string value =
                answer.choices.empty() ? "" : answer.choices[answer.chosen].value_or(std::string());
            if (!value.starts_with('@') || !confirmed.usedAnswers.contains(answer.call))
                continue;
            Draft other = draft;
            other.answers.erase(other.answers.begin() + static_cast<std::ptrdiff_t>(i));
            if (!run(other).has(symptom.key()))
                appraisal->assumes.push_back(fmt::format("that {} gives {}", answer.call, value.substr(1)));
        }
        exact.joinsSlowly = true;
        if (symptom.check == "script-error" && !run(exact).has(symptom.key()))
            appraisal->assumes.emplace_back("that a joiner gets the entity's state within a second of loading it");
        m_settled.insert(symptom.key());
        m_result.suspects.push_back({draft, symptom, *appraisal});
    }

    const ModSurvey& m_survey;
    TrialRunner& m_trials;
    std::uint64_t m_seed;
    const Progress& m_progress;
    std::vector<Goal> m_goals;
    std::vector<Draft> m_kept;
    std::optional<Draft> m_slowest; ///< The first draft that got further by waiting.
    Trial m_latest;                 ///< That of the last kept draft.
    std::set<std::pair<std::pair<std::string, std::string>, std::string>> m_judged; ///< With the machine.
    std::set<std::pair<std::string, std::string>> m_settled;
    Exploration m_result;
};

} // namespace

const StartedWorlds::Started& StartedWorlds::with(const std::vector<std::string>& classes, const Progress& progress)
{
    std::unique_lock lock(m_mutex);
    Entry& entry = m_worlds[classes];
    lock.unlock();
    const Started* base = classes.empty() ? nullptr : &with({}, progress);
    const std::scoped_lock starting(entry.mutex);
    if (entry.started)
        return *entry.started;

    Draft draft{.classes = classes};
    if (base && !base->trial.isValid) {
        draft.hasManagers = false;
    } else if (base) {
        draft.answers = base->draft.answers;
        draft.failingMethods = base->draft.failingMethods;
        for (const std::string& name : base->draft.classes)
            draft.need(name);
    }
    Trial trial =
        runRepaired(m_trials.survey(), draft, [&](const Draft& each) { return m_trials.run(each, progress); });
    return entry.started.emplace(Started{std::move(draft), std::move(trial)});
}

void shrink(TrialRunner& trials, Draft& draft, const Symptom& symptom, const Progress& progress)
{
    const ModSurvey& survey = trials.survey();
    const auto run = [&](const Draft& each) { return trials.run(each, progress); };
    const auto unknownsIn = [](const Trial& trial) { return trial.stops.size() + trial.usedAnswers.size(); };
    Trial best = run(draft);
    const auto keepIfSimpler = [&](Draft other, std::size_t leastGain) {
        Trial trial = run(other);
        if (!trial.isValid || !trial.failedMethods.empty() || !trial.has(symptom.key()) ||
            trial.stops.size() > best.stops.size() || unknownsIn(trial) + leastGain > unknownsIn(best))
            return;
        draft = std::move(other);
        best = std::move(trial);
    };
    for (std::size_t i = draft.classes.size(); i-- > 0;) {
        Draft other = draft;
        other.classes.erase(other.classes.begin() + static_cast<std::ptrdiff_t>(i));
        const auto isSet = [&](const Draft::Setting& setting) {
            return survey.valuesOf(*setting.member)->className == draft.classes[i];
        };
        if (std::ranges::none_of(draft.settings, isSet) && draft.classes[i] != draft.withoutReplication)
            keepIfSimpler(std::move(other), 0);
    }
    // A fix may go through a manager, so the managers stay unless they bring unknowns.
    Draft bare = draft;
    bare.hasManagers = false;
    keepIfSimpler(std::move(bare), 1);

    std::erase_if(draft.answers,
                  [&](const sim::scripted::DrawnAnswer& answer) { return !best.usedAnswers.contains(answer.call); });
    std::erase_if(draft.failingMethods,
                  [&](const std::string& method) { return !best.stoppedMethods.contains(method); });
}

Exploration explore(TrialRunner& trials, StartedWorlds& worlds, const sim::survey::Start* start,
                    const std::vector<std::string>& classes, std::uint64_t seed, bool isThorough,
                    const Progress& progress)
{
    Explorer explorer(trials, seed, progress);
    try {
        if (start)
            explorer.explore(worlds.with(classes, progress), *start, isThorough);
        else
            explorer.leaveAlone(worlds.with(classes, progress));
    } catch (const OutOfTime&) {
        return explorer.takeResult();
    }
    return explorer.takeResult();
}

} // namespace walkerscope::hunting
