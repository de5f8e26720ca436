#include "app/hunt/mod/Mutator.h"

#include "sim/scripted/record/RanStatements.h"

#include <numeric>
#include <ranges>

namespace walkerscope::hunting {
namespace {

constexpr std::size_t mostSteps = 4;

bool writesSoon(const sim::survey::Start& start, const enforce::Variable* member)
{
    constexpr std::size_t nearbyRoutines = 8;
    return std::ranges::any_of(std::span(start.code).first(std::min(start.code.size(), nearbyRoutines)),
                               [member](const enforce::Routine* routine) {
                                   return std::ranges::any_of(routine->accesses, [member](const auto& access) {
                                       return access.isWrite && access.member.variable == member;
                                   });
                               });
}

/// The few values to try in place of the present one. Those that the obstacle mentions come first.
std::vector<std::size_t> otherChoices(const toml::array& values, std::optional<std::size_t> present,
                                      const Obstacle& obstacle)
{
    constexpr std::size_t most = 4;
    std::vector<std::size_t> choices(values.size());
    std::iota(choices.begin(), choices.end(), 0);
    std::erase(choices, present);
    std::ranges::stable_partition(choices, [&](std::size_t choice) { return obstacle.mentions(values[choice]); });
    choices.resize(std::min(choices.size(), most));
    return choices;
}

} // namespace

Mutator::Mutator(const sim::survey::ModSurvey& survey, const sim::survey::Start& start, std::uint64_t seed,
                 std::size_t worldsAnswers)
    : m_survey(survey), m_start(start), m_random(seed, "mutations"), m_worldsAnswers(worldsAnswers)
{
}

std::size_t Mutator::below(std::size_t count)
{
    return static_cast<std::size_t>(m_random.integer(0, static_cast<std::int64_t>(count) - 1));
}

Draft::Step Mutator::stepOf(const sim::survey::Start& start, bool isDrawn)
{
    constexpr double chanceOfOtherValue = 0.5;
    Draft::Step step{.start = &start, .isOnOther = start.how == sim::survey::Start::Use};
    for (const toml::array& values : start.arguments)
        step.choices.push_back(isDrawn && m_random.chance(chanceOfOtherValue) ? below(values.size()) : 0);
    return step;
}

const Draft& Mutator::pick(std::span<const Draft> drafts)
{
    constexpr double chanceOfLatest = 0.7;
    return m_random.chance(chanceOfLatest) ? drafts.back() : drafts[below(drafts.size())];
}

std::vector<const enforce::Variable*> Mutator::membersRead(const std::unordered_set<const char*>& reached) const
{
    const auto hasRun = [&](const enforce::Routine& routine, std::uint32_t byte) {
        return reached.contains(sim::scripted::RanStatements::addressOf({routine.scope.script, byte}));
    };
    constexpr std::size_t mostMembers = 12;
    std::vector<const enforce::Variable*> members;
    for (const enforce::Routine* routine : m_start.code) {
        if (!hasRun(*routine, routine->method.function->range.begin))
            continue;
        for (const enforce::MemberAccess& access : routine->accesses) {
            if (!access.isWrite && members.size() < mostMembers &&
                std::ranges::count(members, access.member.variable) == 0)
                members.push_back(access.member.variable);
        }
    }
    return members;
}

bool Mutator::changeArgument(Draft& draft)
{
    Draft::Step& step = m_random.chance(0.7) ? draft.steps.back() : draft.steps[below(draft.steps.size())];
    if (step.choices.empty())
        return false;
    const std::size_t parameter = below(step.choices.size());
    const std::size_t count = step.start->arguments[parameter].size();
    if (count > 1)
        step.choices[parameter] = (step.choices[parameter] + 1 + below(count - 1)) % count;
    return count > 1;
}

bool Mutator::changeAnswer(Draft& draft)
{
    // The latest answer has decided the last branch that was taken.
    const std::size_t own = draft.answers.size() - m_worldsAnswers;
    if (draft.answers.empty() || (own == 0 && m_random.chance(0.7)))
        return false;
    const std::size_t fromEnd = own > 0 && m_random.chance(0.8) ? below(below(own) + 1) : below(draft.answers.size());
    sim::scripted::DrawnAnswer& answer = draft.answers[draft.answers.size() - 1 - fromEnd];
    const std::size_t count = answer.choices.size();
    if (count > 1)
        answer.chosen = (answer.chosen + 1 + below(count - 1)) % count;
    return count > 1;
}

std::vector<const sim::survey::Start*> Mutator::writersOf(const enforce::Variable* member) const
{
    std::vector<const sim::survey::Start*> writers;
    for (const sim::survey::Start& other : m_survey.starts()) {
        if (&other != &m_start && writesSoon(other, member))
            writers.push_back(&other);
    }
    return writers;
}

void Mutator::set(Draft& draft, Draft::Setting setting) const
{
    std::erase_if(draft.settings, [&](const Draft::Setting& other) { return other.member == setting.member; });
    draft.need(m_survey.valuesOf(*setting.member)->className);
    draft.settings.push_back(setting);
}

bool Mutator::addSetUp(Draft& draft, std::span<const enforce::Variable* const> members)
{
    if (members.empty() || draft.steps.size() >= mostSteps)
        return false;
    const std::vector<const sim::survey::Start*> writers = writersOf(members[below(members.size())]);
    if (!writers.empty())
        draft.prepend(stepOf(*writers[below(writers.size())], m_random.chance(0.3)));
    return !writers.empty();
}

bool Mutator::setMember(Draft& draft, std::span<const enforce::Variable* const> members)
{
    const enforce::Variable* member = members.empty() ? nullptr : members[below(members.size())];
    const sim::survey::ModSurvey::MemberValues* values = member ? m_survey.valuesOf(*member) : nullptr;
    if (!values)
        return false;
    set(draft, {member, m_random.chance(0.6) ? 0 : below(values->values.size())});
    return true;
}

bool Mutator::changeCircumstances(Draft& draft)
{
    const sim::survey::Place* place = m_survey.places().of(m_start.className);
    if (place && place->host == sim::survey::Place::Character && m_start.how == sim::survey::Start::Use &&
        m_random.chance(0.5)) {
        draft.steps.back().isOnOther = !draft.steps.back().isOnOther;
        return true;
    }
    if (draft.steps.size() >= mostSteps)
        return false;
    draft.prepend(stepOf(m_start, m_random.chance(0.5)));
    return true;
}

void Mutator::addChanges(const Draft& draft, const Obstacle& obstacle, std::vector<Change>& changes)
{
    if (obstacle.takesTime)
        changes.push_back({"wait", 0, [](Draft&) {}});
    if (const enforce::Routine* voider = obstacle.voider;
        voider && voider != m_start.routine &&
        std::ranges::count(draft.skipped, voider->fullName(), &enforce::Routine::fullName) == 0)
        changes.push_back({"skip " + voider->fullName(), 0, [voider](Draft& next) { next.skipped.push_back(voider); }});

    for (std::size_t i = 0; i < draft.answers.size(); ++i) {
        const sim::scripted::DrawnAnswer& answer = draft.answers[i];
        if (!obstacle.names.contains(std::string_view(answer.call).substr(answer.call.rfind('.') + 1)))
            continue;
        for (std::size_t rank = 0; const std::size_t choice : otherChoices(answer.choices, answer.chosen, obstacle))
            changes.push_back({fmt::format("{} {}", answer.call, choice), rank++,
                               [i, choice](Draft& next) { next.answers[i].chosen = choice; }});
    }

    // A parameter is often passed on under another name.
    for (std::size_t i = 0; i < m_start.arguments.size(); ++i) {
        const bool isTested = obstacle.names.contains(m_start.routine->method.function->parameters[i]->name);
        for (std::size_t rank = isTested ? 0 : 3;
             const std::size_t choice : otherChoices(m_start.arguments[i], draft.steps.back().choices[i], obstacle))
            changes.push_back({fmt::format("argument {} {}", i, choice), rank++,
                               [i, choice](Draft& next) { next.steps.back().choices[i] = choice; }});
    }
    addChangesOfState(draft, obstacle, changes);
}

void Mutator::addChangesOfState(const Draft& draft, const Obstacle& obstacle, std::vector<Change>& changes)
{
    constexpr std::size_t mostWriters = 3;
    std::vector<Draft::Setting> best;
    for (const enforce::Variable* member : obstacle.members) {
        // A real step comes before a made-up value, since what it shows rests on no guess.
        const auto writers =
            draft.steps.size() < mostSteps ? writersOf(member) : std::vector<const sim::survey::Start*>();
        for (std::size_t rank = 0; const sim::survey::Start* writer : writers | std::views::take(mostWriters)) {
            changes.push_back({fmt::format("after {} {}", writer->name(), static_cast<int>(writer->how)), 2 * rank++,
                               [this, writer](Draft& next) { next.prepend(stepOf(*writer, false)); }});
        }
        const sim::survey::ModSurvey::MemberValues* values = m_survey.valuesOf(*member);
        if (!values)
            continue;
        const auto present = std::ranges::find(draft.settings, member, &Draft::Setting::member);
        const std::vector<std::size_t> choices = otherChoices(
            values->values, present == draft.settings.end() ? std::nullopt : std::optional(present->choice), obstacle);
        for (std::size_t rank = 0; const std::size_t choice : choices) {
            changes.push_back({fmt::format("{} = {}", member->name, choice), rank++,
                               [this, member, choice](Draft& next) { set(next, {member, choice}); }});
        }
        if (!choices.empty())
            best.push_back({member, choices.front()});
    }
    if (best.size() > 1) {
        changes.push_back({"all members", 0, [this, best](Draft& next) {
                               for (const Draft::Setting& setting : best)
                                   set(next, setting);
                           }});
    }
}

std::optional<Draft> Mutator::pastObstacle(const Draft& draft, std::span<const Obstacle> obstacles, bool isInOrder)
{
    std::vector<std::pair<const Obstacle*, Change>> untried;
    for (const Obstacle& obstacle : obstacles) {
        std::vector<Change> changes;
        addChanges(draft, obstacle, changes);
        for (Change& change : changes) {
            if (!m_tried.contains({obstacle.statement, change.name}))
                untried.emplace_back(&obstacle, std::move(change));
        }
    }
    if (untried.empty())
        return std::nullopt;
    std::ranges::stable_sort(untried, {}, [](const auto& each) { return each.second.rank; });
    const auto& [obstacle, change] = untried[isInOrder ? 0 : below(below(untried.size()) + 1)];
    m_tried.emplace(obstacle->statement, change.name);
    Draft next = draft;
    next.isLong = obstacle->takesTime;
    change.apply(next);
    return next;
}

std::optional<Draft> Mutator::withLargerNumbers(Draft draft)
{
    std::vector<std::size_t>& choices = draft.steps.back().choices;
    const std::vector<std::size_t> before = choices;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const toml::array& values = m_start.arguments[i];
        std::vector<std::size_t> larger;
        for (std::size_t choice = 0; choice < values.size(); ++choice) {
            if (values[choice].is_number() && values[choice].value_or(0.0) > values[choices[i]].value_or(0.0))
                larger.push_back(choice);
        }
        if (!larger.empty())
            choices[i] = larger[below(larger.size())];
    }
    return choices == before ? std::nullopt : std::optional(std::move(draft));
}

Draft Mutator::withEarlyCallbacks(Draft draft)
{
    draft.callsBackPerValue = draft.isLong = true;
    draft.seed = m_random.integer(1, 9);
    return draft;
}

Draft Mutator::mutated(Draft draft, const std::unordered_set<const char*>& reached, bool hasReachedAll)
{
    constexpr int mostAttempts = 20;
    const std::vector<const enforce::Variable*> members = membersRead(reached);
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        const std::size_t kind = below(hasReachedAll ? 12 : 10);
        bool hasChanged = false;
        if (kind < 2 || kind >= 10)
            hasChanged = changeArgument(draft);
        else if (kind < 5)
            hasChanged = changeAnswer(draft);
        else if (kind < 7)
            hasChanged = addSetUp(draft, members);
        else if (kind < 9)
            hasChanged = !hasReachedAll && setMember(draft, members);
        else
            hasChanged = changeCircumstances(draft);
        if (hasChanged)
            break;
    }
    draft.callsBackPerValue = m_random.chance(0.5);
    draft.seed = m_random.integer(1, 9);
    draft.isLong = m_random.chance(hasReachedAll ? 0.5 : 0.15);
    return draft;
}

} // namespace walkerscope::hunting
