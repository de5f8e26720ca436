#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// An engine class of the game's may have properties that no script shows, unless it is one that we know.
bool mayHaveProperties(const Program& program, const Class& layer)
{
    const auto isOfTheEngine = [](const Class& any) {
        return std::ranges::any_of(any.declaration->methods,
                                   [](const Function* method) { return method->has(modifiers::isNative); });
    };
    const auto isPlain = [&](const Class& any) {
        const Class* ours = program.findEngineClass(any.name());
        return ours && ours->declaration->attribute("NoReplication");
    };
    return !layer.isWhollyKnown() ||
           layer.inherits([&](const Class& any) { return isOfTheEngine(any) && !isPlain(any); });
}

void checkBumpWithoutProps(Linter& linter)
{
    std::set<const Class*> seen;
    for (const Method& method : linter.methodsInFilesWith("BumpMe")) {
        forEachExpression(*method.function->body, [&](const Expression& bump) {
            const Class& layer = *method.owner;
            if (!isBump(bump) || !seen.insert(&layer).second)
                return;
            const bool hasAny = layer.inherits(hasProperties) || layer.hasSubclass([](const Class& subclass) {
                return hasProperties(subclass) || !subclass.script->errors.empty();
            });
            if (!hasAny && mayHaveProperties(linter.program(), layer))
                return;
            linter.countJudged();
            if (!hasAny)
                linter.report(*layer.script, bump.range, layer.name(),
                              fmt::format("{} has no property, so its bumps send nothing", layer.name()),
                              "put [RplProp()] before the members that clients need, or remove the bumps");
        });
    }
}

} // namespace

Rule bumpWithoutProps()
{
    return {"bump-without-props",
            Rule::Warning,
            "A class with nothing to replicate bumps",
            "Replication.BumpMe() sends only the members of its own object that have the RplProp attribute. Without "
            "any it does nothing, and most often an attribute was forgotten.",
            R"(class Alarm : ScriptComponent
{
	bool m_bRinging;

	void Ring()
	{
		m_bRinging = true;
		Replication.BumpMe();
	}
})",
            R"(class Alarm : ScriptComponent
{
	[RplProp()]
	bool m_bRinging;

	void Ring()
	{
		m_bRinging = true;
		Replication.BumpMe();
	}
})",
            checkBumpWithoutProps};
}

} // namespace walkerscope::enforce::rules
