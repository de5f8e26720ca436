#include "sim/enforce/lint/BumpPaths.h"
#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// Whether the method runs while no client has the object.
bool isSettingUp(const Method& method)
{
    constexpr std::array<std::string_view, 7> events{
        "OnPostInit", "EOnInit", "OnInit", "OnDelete", "OnCleanup", "OnWorldPostProcess", "_WB_OnInit"};
    const std::string_view name = method.function->name;
    return method.owner &&
           (name == method.owner->name() || name.starts_with('~') || std::ranges::count(events, name) > 0);
}

class BumpSearch {
public:
    explicit BumpSearch(Linter& linter) : m_linter(linter) {}

    void check(const Method& method)
    {
        const Bindings& bindings = m_linter.bindingsOf(method);
        const auto writes = [&](const Expression& expression) {
            const Expression* changed = changedBy(expression);
            return changed && isOfThis(*changed) && isProperty(bindings.memberOf(*changed).variable) &&
                   mayRunOnServer(method, expression);
        };
        if (isSettingUp(method) || !anyExpression(*method.function->body, writes))
            return;
        m_linter.countJudged();
        const Expression* write = BumpPaths{bindings, writes, bumpTestFor(method)}.unbumpedWrite();
        const bool bumpsElsewhere = anyExpression(*method.function->body, isBump);
        if (!write || (!bumpsElsewhere && broadcasts(method)) || isBumpedByCallers(method, 0))
            return;
        m_linter.report(*method.owner->script, write->range,
                        fmt::format("{} in {}", changedBy(*write)->text, method.function->name),
                        fmt::format("{} changes in {}, and {}", changedBy(*write)->text, method.function->name,
                                    bumpsElsewhere ? "a path leaves without a bump" : "nothing bumps the object"),
                        "call Replication.BumpMe() right after this line");
    }

private:
    /// A broadcast updates the clients that are there, and the property is then for those that join later.
    static bool broadcasts(const Method& method)
    {
        return anyExpression(*method.function->body, [&](const Expression& call) {
            return call.kind == Expression::Call && call.calledName() == "Rpc" && !call.arguments().empty() &&
                   std::ranges::any_of(method.owner->methods(call.arguments()[0]->text),
                                       [](const Method& handler) { return receiverOf(handler) == "Broadcast"; });
        });
    }

    bool mayRunOnServer(const Method& method, const Expression& expression)
    {
        return either(m_linter.sideOf(method, expression), Side::Client) != Side::Client;
    }

    /// A bump, or a use of one of the object's methods that may bump.
    BumpPaths::Test bumpTestFor(const Method& method, int depth = 0)
    {
        return [this, method, depth](const Expression& expression) {
            if (isBump(expression))
                return true;
            const bool isCall = expression.kind == Expression::Call;
            const Expression& reference = isCall ? expression.callee() : expression;
            if (!isOfThis(reference) || m_linter.bindingsOf(method).localOf(reference))
                return false;
            const bool isSuper = reference.kind == Expression::Member && !reference.object().isName("this");
            std::vector<Method> methods = method.owner->methods(reference.text);
            std::erase_if(methods, [&](const Method& other) { return isSuper && other.owner == method.owner; });
            if (methods.empty())
                return isCall && !method.owner->isWhollyKnown() && mayBeASetter(reference.text);
            return std::ranges::any_of(methods, [&](const Method& callee) { return mayBump(callee, depth + 1); });
        };
    }

    /// Judges by its name a method that only a missing base can have.
    bool mayBeASetter(std::string_view name) const
    {
        constexpr std::array harmless{
            "Get", "Is", "Has", "Can", "Find", "Print", "Rpc", "SetEventMask", "ClearEventMask", "Vector"};
        return m_linter.program().findFunctions(name).empty() &&
               std::ranges::none_of(harmless, [name](const char* start) { return name.starts_with(start); });
    }

    bool mayBump(const Method& method, int depth)
    {
        if (!method.function->body || depth > deepestCallers)
            return false;
        if (const auto [known, isNew] = m_bumpers.try_emplace(method.function, false); !isNew)
            return known->second;
        return m_bumpers[method.function] = anyExpression(*method.function->body, bumpTestFor(method, depth));
    }

    bool isBumpedByCallers(const Method& method, int depth)
    {
        // What calls an override may be in a script that is not here, or in the game's.
        if (method.function->has(modifiers::isOverride) && !method.owner->isWhollyKnown())
            return true;
        if (const auto [known, isNew] = m_bumpedByCallers.try_emplace(method.function, true);
            !isNew || depth > deepestCallers)
            return known->second;
        const std::vector<Use>& uses = m_linter.usesOf(method);
        return m_bumpedByCallers[method.function] =
                   !uses.empty() && receiverOf(method) != "Server" &&
                   std::ranges::all_of(uses, [&](const Use& use) { return isBumpedAt(use, method, depth); });
    }

    bool isBumpedAt(const Use& use, const Method& method, int depth)
    {
        const Method& caller = use.within;
        if (!mayRunOnServer(caller, *use.reference) || (use.call && isSettingUp(caller)))
            return true;
        // A method that is passed as a value runs later, when its caller's bump has passed.
        if (!use.call)
            return false;
        if (isOfThis(*use.reference)) {
            const BumpPaths paths{m_linter.bindingsOf(caller),
                                  [&use](const Expression& any) { return &any == use.call; }, bumpTestFor(caller)};
            return !paths.unbumpedWrite() || isBumpedByCallers(caller, depth + 1);
        }
        // Another object's BumpMe() is for itself. But it may have just made this one, or call a method of it that
        // bumps.
        return anyExpression(*caller.function->body, [&](const Expression& call) {
            const std::vector<Method> others = call.kind == Expression::Call && call.receiver()
                                                   ? method.owner->methods(call.calledName())
                                                   : std::vector<Method>();
            return call.calledName().starts_with("SpawnEntity") ||
                   std::ranges::any_of(others,
                                       [&](const Method& other) { return other != method && mayBump(other, 0); });
        });
    }

    Linter& m_linter;
    std::unordered_map<const Function*, bool> m_bumpers;
    std::unordered_map<const Function*, bool> m_bumpedByCallers;
};

void checkMissingBump(Linter& linter)
{
    BumpSearch search(linter);
    for (const Class* layer : linter.classes()) {
        for (const Function* function :
             layer->inherits(hasProperties) ? layer->declaration->methods : List<Function>()) {
            if (function->body)
                search.check({layer, function});
        }
    }
}

} // namespace

Rule missingBump()
{
    return {"missing-bump",
            Rule::Warning,
            "A property is written, and its object is not bumped",
            "The engine looks for changes only after Replication.BumpMe(), so clients keep the old value until "
            "something else bumps that object. The bump may be anywhere on the path, in a method that it calls, or in "
            "all of its callers. What runs only on clients, or while the object is being made, needs none. Nor does a "
            "method that broadcasts the change instead, and keeps the property for late joiners.",
            R"(class Till : ScriptComponent
{
	[RplProp()]
	int m_iCoins;

	void Pay(int coins)
	{
		m_iCoins += coins;
		if (coins < 100)
			return;
		Print("A large sum");
		Replication.BumpMe();
	}
})",
            R"(class Till : ScriptComponent
{
	[RplProp()]
	int m_iCoins;

	void Pay(int coins)
	{
		m_iCoins += coins;
		Replication.BumpMe();
		if (coins >= 100)
			Print("A large sum");
	}
})",
            checkMissingBump};
}

} // namespace walkerscope::enforce::rules
