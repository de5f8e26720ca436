#include "sim/scripted/machine/StoppedCalls.h"

#include "protocol/model/ScriptFaultEvents.h"
#include "sim/scripted/network/Network.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::Ref;

namespace {

LostWork::Reach widestReachOf(const LostWork& work)
{
    LostWork::Reach widest = LostWork::NewObject;
    for (const auto& write : work.writes)
        widest = std::max(widest, write.reach);
    for (const auto& bump : work.bumps)
        widest = std::max(widest, bump.reach);
    return widest;
}

/// Applies the changes of lost work on one machine.
class Forgetter {
public:
    /// `nearest` is the least reach that gets to this machine.
    Forgetter(Machine& machine, Ref self, LostWork::Reach nearest)
        : m_machine(machine), m_self(std::move(self)), m_nearest(nearest)
    {
    }

    /// The methods that the work's invokers would have called.
    std::vector<enforce::FunctionRef> listeners(const LostWork& work)
    {
        std::vector<enforce::FunctionRef> found;
        const auto addFrom = [&found](const enforce::ScriptValue& invoker) {
            for (std::size_t i = 0; invoker.object() && i < invoker.object()->items.size(); ++i) {
                if (const enforce::FunctionRef* listener = invoker.object()->items[i].function())
                    found.push_back(*listener);
            }
        };
        for (const auto& [field, reach] : work.invokers) {
            if (field->isStatic)
                addFrom(m_machine.interpreter().statics().peek(*field));
            else
                forEachObjectWithin(reach, [&, &field = *field](enforce::Object& object) {
                    if (object.hasField(field.index, field.variable))
                        addFrom(object.fields[field.index]);
                });
        }
        return found;
    }

    void forget(const LostWork& work, std::string_view source)
    {
        enforce::Interpreter& interpreter = m_machine.interpreter();
        for (const auto& [field, reach] : work.writes) {
            if (field->isStatic && reach >= m_nearest) {
                interpreter.statics().declareLocal(*field);
                interpreter.statics().set(*field, interpreter.unknown(source, field->use.type));
            }
        }
        forEachObjectWithin(std::max(m_nearest, widestReachOf(work)), [&](enforce::Object& object) {
            const auto isWithin = [&](LostWork::Reach reach) {
                return reach >= m_nearest && (reach != LostWork::Self || &object == m_self.get());
            };
            for (const auto& [field, reach] : work.writesTo(object)) {
                if (isWithin(reach) && !object.fields[field->index].unknown())
                    interpreter.objects().setField(object, *field, interpreter.unknown(source, field->use.type));
            }
            Item* item = m_machine.isServer() && !work.bumps.empty() ? itemOf(&object) : nullptr;
            const auto isBumpOfIt = [&](const LostWork::Change<enforce::Class>& bump) {
                return isWithin(bump.reach) && object.type->declared && object.type->declared->isA(*bump.target);
            };
            if (item && item->plan && std::ranges::any_of(work.bumps, isBumpOfIt))
                m_machine.run().network->queueForPublishing(*item, m_machine.activity().root);
        });
    }

private:
    template <typename Visit>
    void forEachObjectWithin(LostWork::Reach reach, const Visit& visit)
    {
        if (reach < m_nearest)
            return;
        if (reach != LostWork::Self) {
            m_machine.interpreter().objects().heap().forEachObject([&visit](enforce::Object& object) {
                if (!object.fields.empty() || object.attachment)
                    visit(object);
            });
        } else if (m_self) {
            visit(*m_self.get());
        }
    }

    Machine& m_machine;
    Ref m_self;
    LostWork::Reach m_nearest;
};

} // namespace

void StoppedCalls::end(Machine& machine, const enforce::Fault& fault, const std::string& message)
{
    note(machine, fault, message);
    std::vector<Rest> rests;
    // The calls that are still running have only caused this one, as by spawning an entity, and go on.
    const std::size_t running = machine.interpreter().stack().faultOf(fault.kind, {}).stack->size();
    for (const enforce::Fault::Call& call :
         std::span(*fault.stack).first(fault.stack->size() - std::min(running, fault.stack->size()))) {
        if (call.callable)
            rests.push_back(
                {call.callable, call.self, call.site.byte, rests.empty() ? "" : rests.back().method->function->name});
    }
    const enforce::Field* unset = fault.nullMember;
    std::string source = unset ? unset->fullName() : std::string(fault.needs);
    if (source.empty() && !fault.stack->empty())
        source = "what " + fault.stack->front().function + " would have done";
    if (enforce::Object* self = unset && !rests.empty() ? rests[0].self.get() : nullptr;
        self && self->hasField(unset->index, unset->variable))
        machine.interpreter().objects().setField(*self, *unset, machine.interpreter().unknown(source, unset->use.type));
    if (!rests.empty())
        m_voiders.try_emplace(source, voiderOf(fault.needs) ? voiderOf(fault.needs) : rests[0].method->function);
    forget(machine, std::move(rests), source);
}

void StoppedCalls::skip(Machine& machine, const enforce::Callable& method, const enforce::ScriptValue& self)
{
    const std::string_view className = method.scope.layer->name();
    const std::string why = self.unknown() ? fmt::format("its object is unknown ({})", self.unknown()->source)
                                           : fmt::format("nothing says that its object is a {}", className);
    const std::string message = fmt::format("{} was not run, since {}. Give the scenario a {}, or add an [[answer]].",
                                            method.name, why, className);
    enforce::Fault fault = machine.interpreter().stack().faultOf(enforce::Fault::NeedsAnswer, message);
    fault.needs = self.unknown() ? self.unknown()->source : std::string_view();
    note(machine, fault, message, className);
    const std::string source = "what " + method.name + " would have done";
    m_voiders.try_emplace(source, voiderOf(fault.needs) ? voiderOf(fault.needs) : method.function);
    forget(machine, {{&method, {}}}, source);
}

const enforce::Function* StoppedCalls::voiderOf(std::string_view source) const
{
    const auto found = m_voiders.find(source);
    return found == m_voiders.end() ? nullptr : found->second;
}

void StoppedCalls::note(Machine& machine, const enforce::Fault& fault, const std::string& message,
                        std::string_view lacksClass)
{
    const enforce::Site site = fault.stack->empty() ? enforce::Site() : fault.stack->front().site;
    if (!m_noted.emplace(machine.name(), site.script, site.byte).second)
        return;
    const Machine::FaultText text = machine.describe(fault, message);
    machine.log().note(scriptFaultEvents.callStopped, noEntity,
                       Values().add("message", text.located).add("reason", message).add("stack", text.stack), site);
    if (std::ranges::count(stops, site, &Stop::site) == 0)
        stops.push_back({text.reason(), fault.needs, site, lacksClass,
                         fault.nullMember ? fault.nullMember->variable : nullptr, voiderOf(fault.needs)});
}

void StoppedCalls::forget(Machine& machine, std::vector<Rest> rests, std::string_view source)
{
    for (std::size_t i = 0; i < rests.size(); ++i) {
        const enforce::Type* type = rests[i].self ? rests[i].self->type : nullptr;
        const LostWork& work = machine.run().facts->lostWorkOf(
            *rests[i].method, type ? type : rests[i].method->scope.type, type ? LostWork::Self : LostWork::OneMachine,
            rests[i].firstByte, rests[i].running);
        Forgetter here(machine, rests[i].self, LostWork::Self);
        for (const enforce::FunctionRef& listener : here.listeners(work)) {
            const auto isIt = [&](const Rest& rest) {
                return rest.method == listener.callable && rest.self.get() == listener.self.get() &&
                       rest.firstByte == 0;
            };
            if (std::ranges::none_of(rests, isIt))
                rests.push_back({listener.callable, listener.self});
        }
        here.forget(work, source);
        for (Machine* other : widestReachOf(work) == LostWork::AllMachines ? machine.run().network->machines()
                                                                           : std::vector<Machine*>()) {
            if (other != &machine)
                other->enter({machine.activity().cause, machine.run().now},
                             [&] { Forgetter(*other, {}, LostWork::AllMachines).forget(work, source); });
        }
    }
}

} // namespace walkerscope::sim::scripted
