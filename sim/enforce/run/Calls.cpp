// Finding what a call means, and making it: to a script, a native, an answer, or something that we lack.

#include "sim/enforce/library/Library.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

struct Interpreter::Target {
    Slot receiver{};
    ScriptValue self{};
    const RunType* type = nullptr;
    std::span<const Callable* const> candidates{};
    const Callable* function = nullptr; ///< One of no class, in place of the candidates.
    std::string_view name{};
    bool isOpaque = false; ///< The object is not known, or not known to have the method.
};

namespace {

constexpr std::array plainTypeNames{"",       "bool",           "int",  "float",   "string",
                                    "vector", "WorldTimestamp", "func", "typename"};

bool takesSoMany(const Callable& callable, std::size_t count)
{
    const List<Variable> parameters = callable.function->parameters;
    return count <= parameters.size() ? count == parameters.size() || parameters[count]->value
                                      : callable.native != nullptr;
}

/// 2 for its own type, 1 for one that converts, 0 for any other.
int fitOf(const ScriptValue& value, const RunType& type)
{
    if (type.kind == RunType::Any)
        return 1;
    if (const Unknown* unknown = value.unknown())
        return unknown->type && unknown->type->kind == type.kind ? 2 : 1;
    if (const Object* object = value.object())
        return object->type->isA(type) ||
                       (object->type->kind == RunType::FixedArray && type.kind >= RunType::FixedArray)
                   ? 2
               : object->mayBeOfAnyHeir || !type.declared ? 1
                                                          : 0;
    if (value.isNull())
        return type.kind == RunType::Reference ? 2 : 0;
    if (value.held().index() == defaultOf(type).held().index() ||
        (value.as<FunctionRef>() && type.kind == RunType::Function))
        return 2;
    const bool isNumeric = type.kind == RunType::Bool || type.kind == RunType::Int || type.kind == RunType::Float;
    return (value.isNumber() && isNumeric) || (value.as<std::string>() && type.kind == RunType::Vector) ? 1 : 0;
}

bool fillsIn(const Variable& parameter)
{
    return parameter.has(modifiers::isOut) || parameter.name.starts_with("out");
}

} // namespace

const Callable* Interpreter::choose(std::span<const Callable* const> candidates, const Arguments& arguments)
{
    const Callable* best = nullptr;
    int bestFit = -1;
    for (const Callable* candidate : candidates) {
        if (!takesSoMany(*candidate, arguments.size()))
            continue;
        if (candidates.size() == 1)
            return candidate;
        int fit = 0;
        for (std::size_t i = 0; i < std::min(arguments.size(), candidate->parameters.size()); ++i)
            fit += fitOf(arguments[i], *candidate->parameters[i]);
        if (fit > bestFit)
            std::tie(best, bestFit) = std::pair(candidate, fit);
    }
    return best;
}

const std::vector<const Callable*>& Interpreter::methodsOf(const Object& object, std::string_view name)
{
    const auto& own = m_types.methodsOf(*object.type, name);
    return own.empty() && object.assumedType ? m_types.methodsOf(*object.assumedType, name) : own;
}

void Interpreter::findMethods(Target& target, std::string_view name)
{
    const ScriptValue& self = target.self;
    if (const Object* object = self.object()) {
        target.type = object->type;
        target.candidates = methodsOf(*object, name);
        target.isOpaque = m_types.methodsOf(*object->type, name).empty() && !target.candidates.empty() &&
                          !target.candidates[0]->native;
    } else {
        target.isOpaque = self.unknown() != nullptr;
        target.type = self.unknown() ? self.unknown()->type : &m_types.named(plainTypeNames[self.held().index()]);
        target.candidates = target.type ? std::span(m_types.methodsOf(*target.type, name)) : target.candidates;
    }
    // A value does not know which typedef or heir of its plain type it was declared as.
    const char* last = self.as<std::int32_t>() || self.isNull() ? "RplId"
                       : self.as<std::string>()                 ? "ResourceName"
                                                                : "Class";
    if (target.candidates.empty())
        target.candidates = m_types.methodsOf(m_types.named(last), name);
}

Interpreter::Target Interpreter::targetOf(const Expression& call)
{
    const Expression* receiver = call.receiver();
    Target target{.self = frame().self, .type = frame().type, .name = call.calledName()};
    if (receiver && (receiver->isName("super") || receiver->isName("vanilla")) && target.type) {
        const auto& all = m_types.methodsOf(*target.type, target.name);
        const Class* layer = frame().scope.layer;
        const auto below = std::ranges::find_if(all, [&](const Callable* method) {
            const Class* home = method->scope.layer;
            return home != layer && layer->inherits([home](const Class& base) { return &base == home; }) &&
                   (receiver->isName("super") || !home->declaration->has(modifiers::isModded));
        });
        target.candidates = {below, all.end()};
        if (const Object* object = target.self.object(); object && object->assumedType && below == all.end())
            target.candidates = m_types.methodsOf(*object->assumedType, target.name);
        // An answer for the class's own method is not one for its base's.
        const Class* base = layer;
        while (base->parent && base->name() == layer->name())
            base = base->parent;
        target.type = &m_types.named(base->name() == layer->name() && !base->missingBase.empty() ? base->missingBase
                                                                                                 : base->name());
    } else if (const RunType* type = receiver ? typeNamedBy(*receiver) : nullptr) {
        target.type = type;
        target.candidates = m_types.methodsOf(*type, target.name);
        const bool isOwn = target.self.object() && frame().type->isA(*type);
        const bool isStatic = std::ranges::any_of(target.candidates, &Callable::isStatic);
        if (const auto& reflecting = m_types.methodsOf(m_types.named("typename"), target.name);
            !isStatic && !isOwn && !reflecting.empty())
            return {.self = TypeRef{type}, .candidates = reflecting, .name = target.name};
        target.self = isOwn ? target.self : ScriptValue();
        target.isOpaque = !isStatic && !isOwn;
    } else if (receiver) {
        target.receiver = locate(*receiver);
        target.self = read(target.receiver);
        const Slot& slot = target.receiver;
        if (target.self.isNull() && slot.use.type && slot.use.type->declared) {
            target.candidates = m_types.methodsOf(*slot.use.type, target.name);
            if (!target.candidates.empty() && target.candidates[0]->isStatic())
                return target;
        }
        if (target.self.isNull())
            failOfNull(*receiver, fmt::format("object on which to call {}", target.name));
        target.candidates = {};
        findMethods(target, target.name);
    } else {
        if (target.self.object())
            findMethods(target, target.name);
        else if (target.type)
            target.candidates = m_types.methodsOf(*target.type, target.name);
        // A constructor has the name of its class, and that name called makes a new object.
        if (target.candidates.empty() || target.candidates[0]->scope.layer->name() == target.name ||
            target.candidates[0]->scope.layer->name() == "Class") {
            target.function = m_types.findFunction(target.name);
            target.candidates = target.function ? std::span<const Callable* const>() : target.candidates;
        }
    }
    return target;
}

/// `sources` gets, for each of the result, the place of the written argument; -1 for a default.
Arguments Interpreter::inOrder(const Callable& callable, List<Expression> written, const Arguments& values,
                               std::vector<int>& sources)
{
    const List<Variable> parameters = callable.function->parameters;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const bool isNamed = written[i]->kind == Expression::Named;
        const std::size_t place =
            isNamed ? std::ranges::find(parameters, written[i]->text, &Variable::name) - parameters.begin() : i;
        if (isNamed && place == parameters.size())
            continue;
        sources.resize(std::max(sources.size(), place + 1), -1);
        sources[place] = static_cast<int>(i);
    }
    Arguments arguments(sources.size());
    for (std::size_t place = 0; place < sources.size(); ++place) {
        if (sources[place] >= 0)
            arguments[place] = values[sources[place]];
        else if (place < parameters.size() && parameters[place]->value)
            arguments[place] = evaluateIn(callable.scope, *parameters[place]->value);
    }
    return arguments;
}

ScriptValue Interpreter::evaluateNew(const Expression& expression)
{
    const bool isCall = expression.kind == Expression::Call;
    const RunType& type =
        isCall ? *typeNamedBy(expression.callee()) : *m_types.resolve(*expression.type, frame().scope).type;
    const std::span<const Callable* const> constructors =
        type.declared ? std::span(m_types.methodsOf(type, type.declared->name())) : std::span<const Callable* const>();
    Arguments values;
    for (const Expression* argument : expression.arguments()) {
        const bool wantsFloat = !constructors.empty() && values.size() < constructors[0]->parameters.size() &&
                                constructors[0]->parameters[values.size()]->kind == RunType::Float;
        values.push_back(evaluate(*argument, wantsFloat));
    }
    if (type.kind != RunType::Reference)
        return values.empty() ? defaultOf(type) : convert(values[0], {&type, true});
    if (!type.declared)
        return Unknown{m_types.keep(type.name), &type};
    std::vector<int> sources;
    return construct(type, constructors.empty() ? values
                                                : inOrder(*constructors[0], expression.arguments(), values, sources));
}

ScriptValue Interpreter::evaluateCall(const Expression& call, bool isResultUsed)
{
    const List<Expression> written = call.arguments();
    if (call.calledName() == "Cast" && call.receiver() && written.size() == 1) {
        if (const RunType* type = typeNamedBy(*call.receiver()))
            return cast(evaluate(*written[0]), *type);
    }
    if (call.callee().kind == Expression::Generic)
        return evaluateNew(call);
    Target target = targetOf(call);
    if (!call.receiver() && !target.function && m_types.find(target.name, frame().scope) && typeNamedBy(call.callee()))
        return evaluateNew(call);
    if (target.function)
        target.candidates = {&target.function, 1};

    const bool keepsSlots =
        target.candidates.empty() || std::ranges::any_of(target.candidates, &Callable::hasOutParameters);
    std::vector<Slot> slots;
    Arguments values;
    values.reserve(written.size());
    for (const Expression* argument : written) {
        const Expression& plain = argument->kind == Expression::Named ? *argument->parts[0] : *argument;
        const bool wantsFloat = !target.candidates.empty() && values.size() < target.candidates[0]->parameters.size() &&
                                target.candidates[0]->parameters[values.size()]->kind == RunType::Float;
        const bool isPlace =
            plain.kind == Expression::Name || plain.kind == Expression::Member || plain.kind == Expression::Index;
        if (keepsSlots)
            slots.push_back(isPlace ? locate(plain) : Slot{evaluate(plain, wantsFloat)});
        values.push_back(keepsSlots ? read(slots.back()) : evaluate(plain, wantsFloat));
    }

    const bool hasNames = std::ranges::count(written, Expression::Named, &Expression::kind) > 0;
    const Callable* callable = choose(target.candidates, values);
    if (!callable && !target.candidates.empty()) {
        callable = target.candidates[0];
        if (!hasNames && callable->scope.isUsers() && callable->scope.layer &&
            !m_types.layoutOf(*callable->scope.type).lacksBase)
            fail(Fault::ScriptError, fmt::format("{} does not take {} values", callable->name, values.size()));
    }
    if (!callable) {
        ScriptValue result = callUnknown(target, nullptr, values, isResultUsed);
        // Nothing says which of its parameters it fills in, but a variable that has no value yet is given for that.
        const std::string_view source =
            result.unknown() ? result.unknown()->source : m_types.keep(std::string(target.name));
        for (const Slot& slot : slots) {
            Object* list = slot.local ? slot.local->value.object() : nullptr;
            if (list && list->container != Container::None && (list->items.empty() || !slot.local->isWritten))
                list->unknownItems = source;
            else if (slot.local && !slot.local->isWritten)
                write(slot, Unknown{source});
        }
        return result;
    }
    std::vector<int> sources;
    Arguments arguments =
        hasNames || keepsSlots ? inOrder(*callable, written, values, sources) : std::exchange(values, {});
    const std::size_t given = written.size() - std::ranges::count(written, Expression::Named, &Expression::kind);
    const ScriptValue before = callable->native && !target.self.object() ? target.self : ScriptValue();
    ScriptValue result = dispatch(target, *callable, arguments, given, isResultUsed);
    if (!before.isNull() && !before.isSameAs(target.self))
        write(target.receiver, target.self);
    for (std::size_t place = 0; keepsSlots && place < std::min(sources.size(), callable->parameters.size()); ++place) {
        if (sources[place] >= 0 && callable->function->parameters[place]->has(modifiers::isOut) &&
            !arguments[place].isSameAs(values[sources[place]]))
            write(slots[sources[place]], arguments[place]);
    }
    return result;
}

ScriptValue Interpreter::call(const Callable& callable, ScriptValue& self, Arguments& arguments)
{
    Target target{.self = self,
                  .type = self.object() ? self.object()->type : callable.scope.type,
                  .name = callable.function->name};
    return dispatch(target, callable, arguments, arguments.size(), true);
}

ScriptValue Interpreter::dispatch(Target& target, const Callable& callable, Arguments& arguments, std::size_t given,
                                  bool isResultUsed)
{
    const Nesting nesting(*this);
    if (auto answer = m_host.answer(callable.name, target.type, callable.result)) {
        if (callable.result->isVoid() || !isResultUsed)
            m_host.onEngineCall(callable.name, arguments);
        return std::move(*answer);
    }
    const Function& function = *callable.function;
    const bool isPlainUnknown = target.self.unknown() && !target.self.unknown()->isObject() && callable.native;
    if (isPlainUnknown && !callable.isStatic())
        return Unknown{target.self.unknown()->source, callable.result};
    if ((target.isOpaque && !callable.isStatic()) || (!callable.native && function.has(modifiers::isNative)))
        return callUnknown(target, &callable, arguments, isResultUsed);
    if (callable.native)
        return callNative(callable, target.self, arguments, given);
    if (!function.body)
        return defaultOf(*callable.result);
    const ScriptValue self = callable.isStatic() ? ScriptValue() : target.self;
    if (callable.scope.origin != Origin::Game || isInGame())
        return callScript(callable, self, arguments);
    try {
        // The game makes its singletons as it starts, which is not run here.
        ScriptValue result = callScript(callable, self, arguments);
        if (!result.isNull() || !callable.isStatic() || function.name != "GetInstance")
            return result;
    } catch (const Fault& fault) {
        if (!fault.isInGame || fault.kind == Fault::Limit)
            throw;
    }
    if (self.object())
        forgetGameMembers(*self.object());
    return callUnknown(target, &callable, arguments, isResultUsed);
}

ScriptValue Interpreter::callUnknown(const Target& target, const Callable* declared, Arguments& arguments,
                                     bool isResultUsed)
{
    const std::string_view owner = target.type             ? std::string_view(target.type->name)
                                   : target.self.unknown() ? target.self.unknown()->source
                                                           : "";
    // A long chain of calls on an unknown of no type would make ever longer names.
    constexpr std::size_t longestName = 200;
    const std::string name =
        declared ? declared->name
                 : fmt::format("{}{}{}", owner.substr(0, longestName), owner.empty() ? "" : ".", target.name);
    if (!isResultUsed || (declared && declared->result->isVoid()))
        m_host.onEngineCall(name, arguments);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Object* object = arguments[i].object();
        const bool isFilled =
            declared && i < declared->parameters.size() && fillsIn(*declared->function->parameters[i]);
        // What is read from a stream, or written to it, is not known from here on.
        if (object &&
            ((isFilled && object->container != Container::None) || object->type->name.starts_with("ScriptBit")))
            object->unknownItems = m_types.keep(name);
        else if (isFilled && !object)
            arguments[i] = Unknown{m_types.keep(name), declared->parameters[i]};
    }
    return answerOrUnknown(name, target.type, declared ? declared->result : nullptr);
}

ScriptValue Interpreter::callNative(const Callable& callable, ScriptValue& self, Arguments& arguments,
                                    std::size_t given)
{
    const List<Variable> parameters = callable.function->parameters;
    const Unknown* unknown = nullptr;
    for (std::size_t i = arguments.size(); i < parameters.size() && !callable.parameters[i]->isVoid(); ++i)
        arguments.push_back(parameters[i]->value ? evaluateIn(callable.scope, *parameters[i]->value)
                                                 : defaultOf(*callable.parameters[i]));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (i < parameters.size())
            arguments[i] = convert(arguments[i], {callable.parameters[i], true});
        if (!unknown && (i >= parameters.size() || !parameters[i]->has(modifiers::isOut)))
            unknown = arguments[i].unknown();
    }
    if (unknown && !callable.native->takesUnknowns) {
        const std::string_view source = unknown->source;
        if (!self.object() && !self.isNull() && (callable.result->isVoid() || callable.function->name == "Replace"))
            self = Unknown{source, callable.scope.type};
        for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
            if (Object* list = arguments[i].object(); list && parameters[i]->has(modifiers::isOut))
                list->unknownItems = source;
        }
        return Unknown{source, callable.result};
    }
    NativeCall call{*this, callable, self, arguments, given};
    return convert(callable.native->run(call), {callable.result, true});
}

ScriptValue Interpreter::callScript(const Callable& callable, const ScriptValue& self, Arguments& arguments)
{
    const Function& function = *callable.function;
    const FrameGuard guard(*this, &callable, callable.scope, self, function.place.begin);
    if (const auto& errors = callable.scope.script->errors; !errors.empty()) {
        frame().byte = errors.front().place.begin;
        fail(callable.scope.isUsers() ? Fault::Limit : Fault::ScriptError,
             "this file cannot be run: " + errors.front().message);
    }
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const Variable& parameter = *function.parameters[i];
        const TypeUse use{callable.parameters[i], true};
        const ScriptValue value = i < arguments.size() ? arguments[i]
                                  : parameter.value    ? evaluate(*parameter.value)
                                                       : defaultOf(*use.type);
        m_locals.push_back({parameter.name, use, convert(value, use)});
    }
    m_host.onEnter(callable);
    const bool returns = execute(*function.body) == Flow::Return;
    ScriptValue result =
        returns ? convert(std::exchange(m_result, {}), {callable.result, true}) : defaultOf(*callable.result);
    for (std::size_t i = 0; callable.hasOutParameters && i < std::min(arguments.size(), function.parameters.size());
         ++i) {
        if (function.parameters[i]->has(modifiers::isOut))
            arguments[i] = m_locals[frame().firstLocal + i].value;
    }
    return result;
}

} // namespace walkerscope::enforce
