#include "sim/scripted/machine/LostWork.h"

#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Bindings.h"
#include "sim/scripted/world/EntityEvents.h"

namespace walkerscope::sim::scripted {

using enforce::Binding;
using enforce::Callable;
using enforce::Expression;

namespace {

class LostWorkFinder {
public:
    struct Visit {
        const Callable* method;
        const enforce::Type* self;
        LostWork::Reach reach;
        std::uint32_t firstByte = 0;
        std::string_view running{};
    };

    explicit LostWorkFinder(enforce::Types& types) : m_types(types) {}

    LostWork find(const Visit& first)
    {
        for (m_pending.push_back(first); !m_pending.empty();) {
            m_visit = m_pending.back();
            m_pending.pop_back();
            m_bindings = &m_types.bindingsOf(*m_visit.method);
            addStatement(*m_visit.method->function->body);
        }
        return std::move(m_work);
    }

private:
    void addStatement(const enforce::Statement& statement)
    {
        const bool isInRepeatedLoop = statement.isLoop() && endOf(statement) >= m_visit.firstByte;
        if (statement.range.begin >= m_visit.firstByte || isInRepeatedLoop) {
            bool skipsRunning = !isInRepeatedLoop && statement.range.begin == m_visit.firstByte;
            return forEachExpression(statement, [&](const Expression& part) {
                const bool isRunning = (*m_bindings)[part].kind == Binding::Method && part.text == m_visit.running;
                if (!isRunning || !std::exchange(skipsRunning, false))
                    addExpression(part);
            });
        }
        for (const enforce::Statement* inner : statement.statements)
            addStatement(*inner);
    }

    /// The start of the last statement within it.
    static std::uint32_t endOf(const enforce::Statement& statement)
    {
        return statement.statements.empty() ? statement.range.begin : endOf(*statement.statements.back());
    }

    LostWork::Reach reachOf(const Expression& reference) const
    {
        return enforce::isOfThis(reference) ? m_visit.reach : std::max(m_visit.reach, LostWork::OneMachine);
    }

    template <typename Target>
    static void add(std::vector<LostWork::Change<Target>>& changes, const Target* target, LostWork::Reach reach)
    {
        if (target && reach != LostWork::NewObject &&
            std::ranges::count(changes, LostWork::Change<Target>{target, reach}) == 0)
            changes.push_back({target, reach});
    }

    void addWrite(const Expression& place)
    {
        const enforce::Field* field = (*m_bindings)[place].field;
        if (field && !field->variable->has(enforce::modifiers::isConst))
            add(m_work.writes, field, field->isStatic ? std::max(m_visit.reach, LostWork::OneMachine) : reachOf(place));
    }

    void addExpression(const Expression& part)
    {
        const Binding& binding = (*m_bindings)[part];
        if (const Expression* changed = enforce::changedBy(part))
            addWrite(*changed);
        if (enforce::isBump(part))
            add(m_work.bumps, m_visit.method->scope.layer, m_visit.reach);
        if (binding.kind == Binding::Method)
            followName(part, reachOf(part));
        if (binding.kind == Binding::Construction && binding.type && binding.type->declared) {
            for (const enforce::Scope& layer : m_types.layoutOf(*binding.type).layers)
                follow(m_types.methodsOf(*binding.type, layer.layer->name()), binding.type, LostWork::NewObject);
        }
        if (part.kind == Expression::Call)
            addCall(part, binding.callable);
    }

    void addCall(const Expression& call, const Callable* called)
    {
        if (call.calledName() == "Rpc" && !call.arguments().empty())
            followName(*call.arguments()[0], LostWork::AllMachines);
        if (call.calledName() == "Invoke" && call.receiver())
            add(m_work.invokers, (*m_bindings)[*call.receiver()].field, reachOf(*call.receiver()));
        if (call.calledName() == "SetEventMask" && m_visit.self) {
            follow(m_types.methodsOf(*m_visit.self, "EOnInit"), m_visit.self, m_visit.reach);
            for (const entityEvents::TickEvent& event : entityEvents::ofEachTick)
                follow(m_types.methodsOf(*m_visit.self, event.ofComponent), m_visit.self, m_visit.reach);
        }
        for (std::size_t i = 0; called && i < call.arguments().size(); ++i) {
            const Expression& argument = call.arguments()[i]->unnamed();
            const bool isContainer =
                m_types.layoutOf(m_bindings->typeOf(argument)).container != enforce::Container::None;
            if (called->isOut(i) || (isContainer && called->function->body))
                addWrite(argument);
        }
    }

    /// Follows every method that the name may mean when it runs.
    void followName(const Expression& name, LostWork::Reach reach)
    {
        const auto methods = (*m_bindings)[name].methods;
        if (enforce::isOfThis(name) && m_visit.self)
            follow(m_types.methodsOf(*m_visit.self, name.text), m_visit.self, reach);
        for (const Callable* method : methods) {
            follow(std::span(&method, 1), enforce::isOfThis(name) ? m_visit.self : method->scope.type, reach);
            if (method->scope.isUserCode() && !method->isStatic() &&
                (!enforce::isOfThis(name) || reach != LostWork::Self))
                followOverrides(*method->scope.layer, name.text, reach);
        }
    }

    void followOverrides(const enforce::Class& layer, std::string_view name, LostWork::Reach reach)
    {
        for (const enforce::Class* child : layer.children) {
            const enforce::Type& type = m_types.named(child->name());
            follow(m_types.methodsOf(type, name), &type, reach);
            followOverrides(*child, name, reach);
        }
    }

    void follow(std::span<const Callable* const> methods, const enforce::Type* self, LostWork::Reach reach)
    {
        for (const Callable* method : methods) {
            if (method->scope.isUserCode() && method->function->body && m_seen.emplace(method->function, reach).second)
                m_pending.push_back({method, self, reach});
        }
    }

    enforce::Types& m_types;
    LostWork m_work;
    std::vector<Visit> m_pending;
    std::set<std::pair<const enforce::Function*, LostWork::Reach>> m_seen;
    Visit m_visit{};
    const enforce::Bindings* m_bindings = nullptr;
};

} // namespace

std::span<const LostWork::Change<enforce::Field>> LostWork::writesTo(const enforce::Object& object) const
{
    writesByType.resize(std::max(writesByType.size(), object.type->id + 1));
    auto& own = writesByType[object.type->id];
    if (!own) {
        std::ranges::copy_if(writes, std::back_inserter(own.emplace()), [&object](const auto& write) {
            return !write.target->isStatic && object.hasField(write.target->index, write.target->variable);
        });
    }
    return *own;
}

const SourceFacts::Names& SourceFacts::namesIn(const enforce::Function& function)
{
    const auto [entry, isNew] = m_names.try_emplace(&function);
    Names& names = entry->second;
    if (isNew) {
        forEachExpression(*function.body, [&names](const Expression& part) {
            names.used.insert(part.text);
            if (part.kind == Expression::Assign && !part.right().isName("null"))
                names.assigned.insert(part.left().text);
        });
    }
    return names;
}

const LostWork& SourceFacts::lostWorkOf(const Callable& method, const enforce::Type* self, LostWork::Reach reach,
                                        std::uint32_t firstByte, std::string_view running)
{
    const auto [entry, isNew] = m_work.try_emplace({&method, self, reach, firstByte, running});
    if (isNew && method.scope.isUserCode() && method.function->body)
        entry->second = LostWorkFinder(*m_types).find({&method, self, reach, firstByte, running});
    return entry->second;
}

} // namespace walkerscope::sim::scripted
