#include "sim/enforce/lint/Linter.h"
#include "sim/enforce/lint/rules/Rules.h"

#include <fmt/format.h>

namespace walkerscope::enforce::rules {

namespace {

/// Finding the nearest spelling reads every name of the program. Past this many, a file is for another game version.
constexpr std::size_t mostSuggestions = 500;

void checkUnknownName(Linter& linter)
{
    Types& types = linter.types();
    std::size_t count = 0;
    const auto check = [&](const Scope& scope, const auto& declaration) {
        const Bindings bindings(types, scope, declaration);
        linter.countJudged(bindings.judgedNames());
        for (const UndeclaredName& name : bindings.undeclaredNames()) {
            const std::string nearest = ++count <= mostSuggestions ? types.unknownNames().nearestTo(name) : "";
            linter.report(*scope.script, name.range, name.name, name.message(),
                          nearest.empty() ? "declare it, or add the mod that does with --with"
                                          : fmt::format("write {}, if that is meant", nearest));
        }
    };
    const auto checkAll = [&](const Scope& scope, List<Variable> variables, List<Function> functions) {
        for (const Variable* variable : variables)
            check(scope, *variable);
        for (const Function* function : functions)
            check(scope, *function);
    };
    for (const Class* layer : linter.classes())
        checkAll(types.scopeOf(*layer), layer->declaration->fields, layer->declaration->methods);
    for (const auto& [script, origin] : linter.program().sources()) {
        if (origin == Origin::Mod && script->errors.empty())
            checkAll({script.get(), origin}, script->globals, script->functions);
    }
}

} // namespace

Rule unknownName()
{
    return {
        "unknown-name",
        Rule::Error,
        "A name is not declared anywhere",
        "The game refuses to compile the mod. The rule is silent wherever a script that was not read could declare "
        "the name: a missing base class, the game without --game, a dependency that the .gproj names and --with "
        "does not give, or code behind an #ifdef. It also accepts an enum value that no script declares if the game's "
        "own scripts use it. Members of a class whose bases are all your own need no --game.",
        R"(class Wallet
{
	int m_iCoins;

	void Add(int coins) { m_iCions += coins; }
})",
        R"(class Wallet
{
	int m_iCoins;

	void Add(int coins) { m_iCoins += coins; }
})",
        checkUnknownName};
}

} // namespace walkerscope::enforce::rules
