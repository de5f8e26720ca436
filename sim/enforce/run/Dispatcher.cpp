#include "sim/enforce/run/Dispatcher.h"

#include "sim/enforce/names/Overloads.h"
#include "sim/enforce/run/Executor.h"
#include "sim/enforce/run/Interpreter.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

namespace {

// About as many fast instructions as take the same time.
constexpr std::size_t stepsOfNative = 8;
constexpr std::size_t stepsOfSlowCall = 200;

std::string_view parameterNameOf(List<Expression> written, std::size_t position)
{
    return position < written.size() && written[position]->kind == Expression::Named ? written[position]->text : "";
}

/// Whether the arguments that were compiled for one callable suit the other as they are.
bool takesSameArguments(const Callable& a, const Callable& b)
{
    const auto sameParameter = [&](std::size_t i) {
        return a.parameters[i]->kind == b.parameters[i]->kind && a.isOut(i) == b.isOut(i);
    };
    return a.parameters.size() == b.parameters.size() && a.result->kind == b.result->kind &&
           std::ranges::all_of(std::views::iota(std::size_t{0}, a.parameters.size()), sameParameter);
}

/// Whether a missing native may fill an array that is passed as that parameter. The game's declarations often leave
/// out the `out`, so only a `const` or a verb that just reads its arguments says otherwise.
bool mayFill(const Callable& native, std::size_t parameter)
{
    constexpr std::array readingVerbs{"Add",  "Apply", "Can",  "Create", "Draw",  "Has",      "Is",     "On",
                                      "Play", "Print", "Send", "Set",    "Spawn", "Teleport", "Update", "Write"};
    return native.function->has(modifiers::isNative) && parameter < native.parameters.size() &&
           !native.function->parameters[parameter]->has(modifiers::isConst) &&
           std::ranges::none_of(
               readingVerbs, [&](const char* verb) { return native.function->name.starts_with(verb); });
}

/// Whether a call is given anything that it could change or call back.
bool mayHaveUnknownEffect(const ScriptValue& self, const Arguments& arguments)
{
    const Class* own = self.object() ? self.object()->type->declared : nullptr;
    return (own && own->origin > Origin::Game) ||
           std::ranges::any_of(arguments, [](const ScriptValue& value) { return value.object() || value.function(); });
}

} // namespace

const Callable* chooseByValues(const Types& types, std::span<const Callable* const> candidates,
                               std::span<const ScriptValue> values, List<Expression> written)
{
    std::vector<ArgumentType> arguments;
    for (const ScriptValue& value : values) {
        const Type* type = value.isNull() ? &types.null() : typeOfValue(types, value);
        arguments.push_back({type ? type : &types.any(), parameterNameOf(written, arguments.size())});
    }
    return chooseOverload(types, candidates, arguments).callable;
}

const Callables& Dispatcher::methodsOf(const Object& object, std::string_view name)
{
    const Callables& own = m_interpreter.types().methodsOf(*object.type, name);
    return own.empty() && object.assumedType ? m_interpreter.types().methodsOf(*object.assumedType, name) : own;
}

Code& Dispatcher::prepare(Code& code)
{
    if (!std::exchange(code.hasRun, true))
        m_interpreter.host().onFirstRun(code);
    return code;
}

bool Dispatcher::findTarget(CallSite& site, const Type* type)
{
    auto seen = std::ranges::find(site.seen, type, &CallSite::Target::type);
    if (seen == site.seen.end()) {
        Runtime& runtime = m_interpreter.runtime();
        const Callable* callable = site.callable;
        if (type && site.kind == Binding::VirtualCall)
            callable = runtime.types().overrideOf(*type, *callable);
        CallSite::Target target{.type = type, .callable = callable};
        const bool isGuarded = callable && callable->scope.origin == Origin::Game && !m_interpreter.stack().isInGame();
        if (callable && takesSameArguments(*callable, *site.callable) &&
            !runtime.hasAnswer(callable->name, site.kind == Binding::VirtualCall ? type : site.owner)) {
            target.native = type ? runtime.nativeOf(*callable) : nullptr;
            if (!runtime.nativeOf(*callable) && callable->function->body && !isGuarded &&
                site.argumentCount == callable->parameters.size())
                target.code = &prepare(runtime.codeOf(*callable));
        }
        seen = site.seen.insert(seen, target);
    }
    if (!seen->code && !seen->native)
        return false;
    site.latest = *seen;
    return true;
}

std::span<const Callable* const> Dispatcher::findMethods(Call& call)
{
    Types& types = m_interpreter.types();
    std::span<const Callable* const> found;
    call.type = typeOfValue(types, call.self);
    call.isOpaque = call.self.unknown() != nullptr;
    if (const Object* object = call.self.object()) {
        found = methodsOf(*object, call.name);
        // An object lacks the fields of a class that it is only assumed to have.
        call.isOpaque = types.methodsOf(*object->type, call.name).empty() && !found.empty() &&
                        !m_interpreter.runtime().nativeOf(*found[0]);
    } else if (call.type) {
        found = types.methodsOf(*call.type, call.name);
    }
    if (!found.empty())
        return found;
    return types.implicitMethodsOf(call.type ? *call.type : types.any(), call.name);
}

const Callable* Dispatcher::resolveVirtual(const CallSite& site, Call& call)
{
    Types& types = m_interpreter.types();
    const Type* type = typeOfValue(types, call.self);
    const Callable* override = type ? types.overrideOf(*type, *site.callable) : nullptr;
    if (call.self.object() && !override) {
        const Callable* found =
            chooseByValues(types, findMethods(call), std::span(call.arguments).first(site.writtenCount));
        call.isOpaque = call.isOpaque || !found;
        return found ? found : site.callable;
    }
    call.isOpaque = call.self.unknown() != nullptr;
    call.type = override && type->isObject() ? type : site.owner;
    return override ? override : site.callable;
}

ScriptValue Dispatcher::callSlowly(const CallSite& site, ScriptValue& self, std::span<ScriptValue> arguments)
{
    const std::string_view name = site.callable ? site.callable->function->name : site.call->calledName();
    Call call{self,
              site.owner,
              name,
              {arguments.begin(), arguments.end()},
              site.positionalCount,
              site.writtenCount,
              site.isResultUsed,
              site.kind == Binding::OpaqueCall};
    const bool needsObject =
        site.receiver == CallSite::Receiver::Value && (site.owner->isObject() || site.owner->isOpen());
    if (needsObject && self.isNull())
        m_interpreter.failOfNull(*site.call->receiver(), fmt::format("object on which to call {}", name));
    if (!site.callable)
        return callLate(site, call, arguments);
    ScriptValue result =
        dispatch(call, site.kind == Binding::VirtualCall ? *resolveVirtual(site, call) : *site.callable);
    for (std::size_t i = 0; i < std::min(arguments.size(), call.arguments.size()); ++i) {
        if (site.callable->isOut(i))
            arguments[i] = convert(m_interpreter, call.arguments[i], {site.callable->parameters[i], true});
    }
    return site.callable->result->isVoid() ? result : convert(m_interpreter, result, {site.callable->result, true});
}

ScriptValue Dispatcher::callLate(const CallSite& site, Call& call, std::span<ScriptValue> arguments)
{
    Types& types = m_interpreter.types();
    std::span<const Callable* const> candidates = site.candidates;
    const Object* object = call.self.object();
    if (site.searchesObject && !call.self.isNull()) {
        candidates = findMethods(call);
    } else if (candidates.empty() && object && object->assumedType) {
        candidates = types.methodsOf(*object->assumedType, call.name);
        call.isOpaque = !candidates.empty() && !m_interpreter.runtime().nativeOf(*candidates[0]);
    }
    if (candidates.empty())
        return callUndeclared(site, call, arguments);
    const List<Expression> written = site.call->arguments();
    const Callable* callable = chooseByValues(types, candidates, arguments, written);
    if (!callable) {
        callable = candidates[0];
        if (site.positionalCount == written.size() && callable->scope.isUserCode() && callable->scope.layer &&
            !types.layoutOf(*callable->scope.type).lacksBase)
            m_interpreter.fail(Fault::ScriptError,
                               fmt::format("{} does not take {} arguments", callable->name, written.size()));
    }
    call.isOpaque = call.isOpaque || (site.receiver == CallSite::Receiver::None && site.call->receiver());

    // For each parameter, the position of its argument.
    std::vector<std::optional<std::size_t>> positions;
    for (std::size_t position = 0; position < written.size(); ++position) {
        if (const auto index = parameterFor(*callable, position, parameterNameOf(written, position))) {
            positions.resize(std::max(positions.size(), *index + 1));
            positions[*index] = position;
        }
    }
    call.arguments.clear();
    for (const auto& position : positions) {
        const std::size_t index = call.arguments.size();
        const Expression* fallback =
            index < callable->parameters.size() ? callable->function->parameters[index]->value : nullptr;
        if (position)
            call.arguments.push_back(arguments[*position]);
        else
            call.arguments.push_back(
                fallback ? m_interpreter.evaluate(callable->scope, *fallback, callable->parameters[index]) : nullptr);
    }
    call.writtenCount = positions.size();
    ScriptValue result = dispatch(call, *callable);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (positions[i] && callable->isOut(i))
            arguments[*positions[i]] = call.arguments[i];
    }
    return result;
}

ScriptValue Dispatcher::callUndeclared(const CallSite& site, Call& call, std::span<ScriptValue> arguments)
{
    m_interpreter.budget().spendSteps(stepsOfSlowCall);
    ScriptValue result = callUnknown(call, nullptr);
    // Nothing says which parameters it fills in, but a local that has no value yet can only be given for that.
    const std::string_view source = result.unknown() ? result.unknown()->source : m_interpreter.types().keep(call.name);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Object* list = site.isLocalArgument[i] ? arguments[i].object() : nullptr;
        if (list && list->container != Container::None && (list->items.empty() || arguments[i].isUnset()))
            list->unknownItems = source;
        else if (site.isLocalArgument[i] && arguments[i].isUnset())
            arguments[i] = m_interpreter.unknown(source);
    }
    return result;
}

ScriptValue Dispatcher::call(const Callable& callable, ScriptValue self, Arguments arguments)
{
    const std::size_t count = arguments.size();
    self = self.holding(true);
    Call call{self,
              self.object() ? self.object()->type : callable.scope.type,
              callable.function->name,
              std::move(arguments),
              count,
              count};
    return dispatch(call, callable);
}

ScriptValue Dispatcher::dispatch(Call& call, const Callable& callable)
{
    /// Counts one level while it lives.
    struct Nesting {
        int& depth;
        ~Nesting() { --depth; }
    } const nesting{++m_nesting};
    if (std::cmp_greater(m_nesting, 2 * limits::callDepth))
        m_interpreter.fail(Fault::Limit, "calls of the engine are nested too deeply; is the recursion endless?");
    m_interpreter.budget().spendSteps(stepsOfSlowCall);

    Host& host = m_interpreter.host();
    if (auto answer = host.answer(callable.name, call.type, callable.result)) {
        if (callable.result->isVoid() || !call.isResultUsed)
            host.onEngineCall(callable.name, std::span(call.arguments).first(call.writtenCount));
        return std::move(*answer);
    }
    const Native* native = m_interpreter.runtime().nativeOf(callable);
    const Unknown* unknown = call.self.unknown();
    // What an unknown list holds is as unknown as the list, and for the same reason.
    const auto isContainer = [&] {
        return m_interpreter.types().layoutOf(*callable.scope.type).container != Container::None;
    };
    if (native && unknown && !callable.isStatic() &&
        (!unknown->isObject() || (call.isResultUsed && !callable.hasOutParameters && isContainer())))
        return m_interpreter.unknown(unknown->source, callable.result);
    if (call.isOpaque && !callable.isStatic() && callable.scope.isUserCode() && callable.function->body)
        host.onSkipped(callable, call.self);
    if ((call.isOpaque && !callable.isStatic()) || (!native && callable.function->has(modifiers::isNative)))
        return callUnknown(call, &callable);
    if (!native && !callable.function->body)
        return defaultOf(*callable.result);
    completeArguments(callable, call.arguments);
    if (native)
        return runNative(callable, *native, call.self, call.arguments, call.positionalCount);
    if (callable.scope.origin == Origin::Game && !m_interpreter.stack().isInGame())
        return callGame(call, callable);
    return callScript(callable, call.self, call.arguments);
}

void Dispatcher::completeArguments(const Callable& callable, Arguments& arguments)
{
    for (std::size_t i = 0; i < callable.parameters.size(); ++i) {
        const Type& type = *callable.parameters[i];
        const Expression* fallback = callable.function->parameters[i]->value;
        if (i == arguments.size() && type.isVoid() && !callable.function->body)
            break;
        if (i == arguments.size())
            arguments.push_back(fallback ? m_interpreter.evaluate(callable.scope, *fallback, &type) : defaultOf(type));
        arguments[i] = convert(m_interpreter, arguments[i], {&type, true});
    }
}

ScriptValue Dispatcher::callGame(Call& call, const Callable& callable)
{
    Journal& journal = m_interpreter.journal();
    journal.begin();
    bool hasFailed = false;
    try {
        ScriptValue result = callScript(callable, call.self, call.arguments);
        journal.commit();
        if (!result.isNull() || !m_interpreter.host().returnsStartupObject(callable))
            return result;
    } catch (const Fault& fault) {
        hasFailed = fault.isInGame && fault.kind != Fault::Limit;
        if (!hasFailed) {
            journal.commit();
            throw;
        }
    }
    if (hasFailed)
        journal.abandon(callable.name);
    if (call.self.object() && !callable.isStatic())
        m_interpreter.objects().forgetGameMembers(*call.self.object());
    return callUnknown(call, &callable);
}

ScriptValue Dispatcher::callUnknown(Call& call, const Callable* declared)
{
    std::string_view owner = call.self.unknown() ? call.self.unknown()->source : "";
    if (call.type)
        owner = call.type->name;
    // A long chain of calls on an unknown of no type would make ever longer names.
    constexpr std::size_t longestOwner = 200;
    const std::string prefix = owner.empty() ? "" : std::string(owner.substr(0, longestOwner)) + '.';
    const std::string name = declared ? declared->name : prefix + std::string(call.name);
    if (!call.isResultUsed || (declared && declared->result->isVoid()))
        m_interpreter.host().onEngineCall(name, std::span(call.arguments).first(call.writtenCount));
    else if (mayHaveUnknownEffect(call.self, call.arguments))
        m_interpreter.host().onUnknownEffect(name);
    const auto forgetItems = [&](Object& object) {
        object.unknownItems = m_interpreter.types().keep(name);
        m_interpreter.objects().noteItemsChanged(object);
    };
    if (Object* own = call.self.object(); own && own->container != Container::None && !call.isResultUsed &&
                                          (!declared || declared->function->has(modifiers::isNative)) &&
                                          call.name != "Debug")
        forgetItems(*own);
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        Object* object = call.arguments[i].object();
        const bool isOut = declared && declared->isOut(i);
        const bool isFilled =
            object && object->container != Container::None && (isOut || (declared && mayFill(*declared, i)));
        if (isFilled || (object && object->attachment && object->attachment->becomesUnknownInUnknownCalls()))
            forgetItems(*object);
        else if (isOut && !object)
            call.arguments[i] = m_interpreter.unknown(name, declared->parameters[i]);
    }
    if (auto known = m_interpreter.host().resultForAnyObject(name))
        return std::move(*known);
    return m_interpreter.answerOrUnknown(name, call.type, declared ? declared->result : nullptr);
}

ScriptValue Dispatcher::spreadUnknown(const Callable& callable, const Native& native, ScriptValue& self,
                                      std::span<ScriptValue> arguments, const Unknown& unknown)
{
    if (native.changesSelf)
        self = m_interpreter.unknown(unknown.source, callable.scope.type);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (Object* list = arguments[i].object(); list && callable.isOut(i))
            list->unknownItems = unknown.source;
        else if (callable.isOut(i))
            arguments[i] = m_interpreter.unknown(unknown.source, callable.parameters[i]);
    }
    return m_interpreter.unknown(unknown.source, callable.result);
}

ScriptValue Dispatcher::runNative(const Callable& callable, const Native& native, ScriptValue& self,
                                  std::span<ScriptValue> arguments, std::size_t positionalCount)
{
    m_interpreter.budget().spendSteps(stepsOfNative);
    for (std::size_t i = 0; !native.takesUnknowns && i < arguments.size(); ++i) {
        if (arguments[i].unknown() && !callable.isOut(i)) [[unlikely]]
            return spreadUnknown(callable, native, self, arguments, *arguments[i].unknown());
    }
    NativeCall call{m_interpreter, callable, self, arguments, positionalCount};
    return convert(m_interpreter, native.run(call), {callable.result, true});
}

ScriptValue Dispatcher::callScript(const Callable& callable, const ScriptValue& self, Arguments& arguments)
{
    Code& code = prepare(m_interpreter.runtime().codeOf(callable));
    const std::size_t count = std::min(callable.parameters.size(), code.registerCount - 1);
    ScriptValue* registers = m_interpreter.stack().freeRegisters(code.registerCount);
    // The code reads its object's fields by their numbers, so an object of another class counts as none.
    const Object* object = self.object();
    const bool fits =
        code.hasSelf && (!object || (object->type->declared && object->type->declared->isA(*callable.scope.layer)));
    registers[0] = fits ? self : nullptr;
    std::copy_n(arguments.begin(), count, registers + 1);
    ScriptValue result = execute(m_interpreter, code, registers);
    if (callable.hasOutParameters) {
        std::move(registers + 1, registers + 1 + count, arguments.begin());
        registers[0] = nullptr;
    }
    return result;
}

ScriptValue Dispatcher::run(Code& code, const ScriptValue& self)
{
    ScriptValue* registers = m_interpreter.stack().freeRegisters(prepare(code).registerCount);
    registers[0] = self;
    return execute(m_interpreter, code, registers);
}

} // namespace walkerscope::enforce
