#include "protocol/base/Text.h"
#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

void checkCallbackMissing(Linter& linter)
{
    for (const Class* layer : linter.classes()) {
        for (const Variable* field : layer->declaration->fields) {
            const Expression* name = callbackOf(*field);
            if (!name)
                continue;
            const auto hasIt = [name](const Class& any) {
                return std::ranges::count(any.declaration->methods, name->text, &Function::name) > 0 ||
                       !any.script->errors.empty();
            };
            const bool isThere = layer->inherits(hasIt) || layer->hasSubclass(hasIt);
            if (isThere || layer->isWhollyKnown())
                linter.countJudged();
            if (isThere || !layer->isWhollyKnown())
                continue;
            std::vector<std::string> names;
            for (const Function* method : layer->declaration->methods)
                names.emplace_back(method->name);
            const std::string nearest = walkerscope::unknownName("method", name->text, names);
            linter.report(*layer->script, name->range, field->name,
                          fmt::format("{} has no method {} to call when {} arrives", layer->name(),
                                      inQuotes(name->text), field->name),
                          names.empty() ? "add that method, or remove onRplName"
                                        : "add that method, or name another;" + nearest.substr(nearest.rfind(';') + 1));
        }
    }
}

} // namespace

Rule callbackMissing()
{
    return {"callback-missing",
            Rule::Error,
            "A property's onRplName names no method",
            "The name is only a string, so a typing mistake or a renamed method compiles. The value still arrives, and "
            "nothing reacts to it.",
            R"(class Lamp : ScriptComponent
{
	[RplProp(onRplName: "OnLitChange")]
	bool m_bLit;

	void OnLitChanged() { Print(m_bLit); }
})",
            R"(class Lamp : ScriptComponent
{
	[RplProp(onRplName: "OnLitChanged")]
	bool m_bLit;

	void OnLitChanged() { Print(m_bLit); }
})",
            checkCallbackMissing};
}

} // namespace walkerscope::enforce::rules
