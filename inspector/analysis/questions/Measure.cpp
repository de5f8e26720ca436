#include "inspector/analysis/questions/Measure.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::analysis {

Measure Measure::parse(const std::string& text)
{
    const auto [name, rest] = splitNamed(text);
    const std::size_t colon = rest.find(':');
    if (colon == std::string::npos)
        throw Error(inQuotes(text) + " is not like apex=max:body.height");
    const std::string word = asciiLower(trimmed(std::string_view(rest).substr(0, colon)));
    const auto* kind = std::ranges::find(kindNames, word);
    if (kind == kindNames.end())
        throw Error(unknownName("measure", word, {kindNames.begin(), kindNames.end()}));
    return {name, static_cast<Kind>(kind - kindNames.begin()), rest.substr(colon + 1)};
}

Measured Measure::take(const Recording& recording, const MeasureScope& scope, const Progress& progress) const
try {
    const Expression number = parseExpression(expression, recording);
    requireNumber(number);
    const auto server = recording.server();
    const SearchScope where{scope.machines.empty() && server ? std::vector{*server}
                                                             : pickMachines(recording, scope.machines),
                            pickEntities(recording, scope.entities, scope.kinds), scope.ticks};
    Evaluator evaluator(recording);
    std::vector<Statistics> all = statisticsOf(evaluator, number, where.scopeFor(number, evaluator), progress);
    const bool hasNonFinite = std::ranges::any_of(all, [](const Statistics& of) { return of.nonFinite > 0; });
    std::erase_if(all, [](const Statistics& of) { return of.ticks == 0; });
    if (all.empty())
        return {std::nullopt, number.unit, hasNonFinite};
    if (kind == Min || kind == Max)
        return {kind == Min ? std::ranges::min(all, {}, &Statistics::min).min
                            : std::ranges::max(all, {}, &Statistics::max).max,
                number.unit, hasNonFinite};
    if (all.size() > 1)
        throw Error(fmt::format("the measure {} needs one copy, and there are {}; choose one entity and one machine",
                                inQuotes(name), all.size()));
    if (kind == Mean)
        return {Value(all[0].mean), number.unit, hasNonFinite};
    return {kind == First ? all[0].first : all[0].last, number.unit, hasNonFinite};
} catch (const ExpressionError& error) {
    error.rethrow("in the measure " + inQuotes(name), expression);
}

} // namespace walkerscope::analysis
