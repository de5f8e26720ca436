#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// The names in what a joining client is sent or runs: saving, loading, the properties' callbacks, and all that those
/// call.
std::set<std::string_view> namesThatReachAJoiner(const Class& layer)
{
    std::vector<const Class*> family;
    const auto add = [&family](const Class& any) { return family.emplace_back(&any) == nullptr; };
    layer.inherits(add);
    layer.hasSubclass(add);
    std::set<std::string_view> names{"RplSave", "RplLoad"};
    std::multimap<std::string_view, const Statement*> bodies;
    for (const Class* relative : family) {
        for (const Variable* field : relative->declaration->fields)
            names.insert(callbackOf(*field) ? callbackOf(*field)->text : "");
        for (const Function* method : relative->declaration->methods) {
            if (method->body)
                bodies.emplace(method->name, method->body);
        }
    }
    for (std::vector<std::string_view> open(names.begin(), names.end()); !open.empty();) {
        const auto [first, end] = bodies.equal_range(open.back());
        open.pop_back();
        for (auto body = first; body != end; ++body) {
            forEachExpression(*body->second, [&](const Expression& part) {
                if ((part.kind == Expression::Name || part.kind == Expression::Member) &&
                    names.insert(part.text).second)
                    open.push_back(part.text);
            });
        }
    }
    return names;
}

/// Whether the member is state: something else reads it, and nothing that runs by itself on a client sets it back.
bool isPersistentState(Linter& linter, const Member& member, const Method& handler)
{
    // A list that a handler both fills and trims holds only recent entries, and is not state.
    const auto calls = [&](std::string_view start) {
        return anyExpression(*handler.function->body, [&](const Expression& part) {
            return part.kind == Expression::Member && part.text.starts_with(start) &&
                   part.object().text == member.variable->name;
        });
    };
    if (calls("Insert") && calls("Remove") && calls("Count"))
        return false;
    bool isRead = !member.variable->has(modifiers::isHidden);
    for (const Function* function : handler.owner->declaration->methods) {
        const Method method{handler.owner, function};
        const auto isIt = [&](const Expression& part) {
            return part.text == member.variable->name &&
                   linter.bindingsOf(method).memberOf(part).variable == member.variable;
        };
        if (!function->body || function == handler.function || !anyExpression(*function->body, isIt))
            continue;
        const bool sets = anyExpression(
            *function->body, [&](const Expression& part) { return changedBy(part) && isIt(*changedBy(part)); });
        const bool runsByItself =
            function->name.find("Frame") != std::string_view::npos ||
            (receiverOf(method).empty() &&
             std::ranges::any_of(linter.usesOf(method), [](const Use& use) { return !use.call; }));
        if (sets && runsByItself)
            return false;
        isRead = isRead || !sets;
    }
    return isRead;
}

void checkLateJoiner(Linter& linter)
{
    std::map<const Class*, std::set<std::string_view>> reaching;
    std::set<const Variable*> reported;
    for (const Method& handler : linter.methods()) {
        if (receiverOf(handler) != "Broadcast")
            continue;
        const Bindings& bindings = linter.bindingsOf(handler);
        const auto [names, isNew] = reaching.try_emplace(handler.owner);
        if (isNew)
            names->second = namesThatReachAJoiner(*handler.owner);
        forEachExpression(*handler.function->body, [&, &saved = names->second](const Expression& write) {
            const Expression* changed = changedBy(write);
            const Member member = changed && isOfThis(*changed) ? bindings.memberOf(*changed) : Member();
            if (!member || member.variable->has(modifiers::isStatic) || !member.owner->script->errors.empty())
                return;
            // An object is one machine's own, such as a sound or a widget. A container holds what it is sent.
            const Type& type = bindings.typeOf(*changed);
            if (type.plainName().empty() && (type.arguments.empty() || type.kind == Type::FixedArray))
                return;
            linter.countJudged();
            if (isProperty(member.variable) || saved.contains(changed->text) ||
                !isPersistentState(linter, member, handler) || !reported.insert(member.variable).second)
                return;
            linter.report(*handler.owner->script, write.range, changed->text,
                          fmt::format("{} is set by the broadcast {}, and a client that joins later never gets it",
                                      changed->text, handler.function->name),
                          "make it an [RplProp()], or write it in RplSave and read it in RplLoad");
        });
    }
}

} // namespace

Rule lateJoiner()
{
    return {"late-joiner",
            Rule::Warning,
            "A broadcast sets a member that a client who joins later never gets",
            "A broadcast reaches only the clients that have the entity at that moment. What it sets must also be a "
            "property, or be saved in RplSave, to reach those that join or come into range later. The rule is silent "
            "about a member that the class clears again by itself, a list that keeps only the latest entries, or a "
            "member that nothing else reads.",
            R"(class Flag : ScriptComponent
{
	int m_iHolder;

	int GetHolder() { return m_iHolder; }

	void Capture(int team)
	{
		RpcDo_Captured(team);
		Rpc(RpcDo_Captured, team);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Captured(int team) { m_iHolder = team; }
})",
            R"(class Flag : ScriptComponent
{
	[RplProp()]
	int m_iHolder;

	int GetHolder() { return m_iHolder; }

	void Capture(int team)
	{
		m_iHolder = team;
		Replication.BumpMe();
	}
})",
            checkLateJoiner};
}

} // namespace walkerscope::enforce::rules
