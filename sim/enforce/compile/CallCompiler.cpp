// Calls and `new`.

#include "sim/enforce/compile/Compilation.h"
#include "sim/enforce/names/Overloads.h"
#include "sim/enforce/run/Native.h"
#include "sim/enforce/run/Operators.h"
#include "sim/enforce/run/Runtime.h"

namespace walkerscope::enforce {

/// An answer for a class's own method is not one for its base's, so `super` is looked up under the base's name.
const Type& CallCompiler::baseType() const
{
    const Class& layer = *m_shared.bindings.scope().layer;
    const Class* base = &layer;
    while (base->parent && base->name() == layer.name())
        base = base->parent;
    return m_shared.types.named(base->name() == layer.name() && !base->missingBase.empty() ? base->missingBase
                                                                                           : base->name());
}

CallSite& CallCompiler::siteFor(const Expression& call)
{
    using Receiver = CallSite::Receiver;
    const Binding& binding = m_shared.bindings[call];
    const Scope& scope = m_shared.bindings.scope();
    CallSite& site = m_shared.builder.code().sites.emplace_back();
    site.kind = binding.kind;
    site.call = &call;
    site.callable = binding.callable;
    site.candidates = m_shared.bindings[call.callee()].methods;
    const Receiver self = m_shared.builder.code().hasSelf ? Receiver::This : Receiver::None;
    const Expression* receiver = call.receiver();
    const Type* named = receiver ? m_shared.places.classNamedBy(*receiver) : nullptr;
    if (!receiver) {
        site.owner = scope.type;
        site.receiver = site.candidates.empty() || site.candidates[0]->scope.layer ? self : Receiver::None;
        site.searchesObject = site.receiver == Receiver::This;
    } else if (m_shared.bindings[*receiver].kind == Binding::This && !receiver->isName("this") && scope.layer) {
        site.owner = &baseType();
        site.receiver = self;
    } else if (named && binding.kind != Binding::VirtualCall) {
        site.owner = named;
        site.receiver =
            scope.type && scope.type->isA(*named) && binding.kind != Binding::OpaqueCall ? self : Receiver::None;
    } else {
        site.owner = &m_shared.bindings.typeOf(*receiver);
        site.receiver = Receiver::Value;
        site.searchesObject = true;
    }
    if (site.callable && site.callable->isStatic())
        site.receiver = Receiver::None;
    if (site.kind == Binding::VirtualCall && site.receiver == Receiver::None)
        site.kind = Binding::DirectCall;
    return site;
}

std::vector<CallCompiler::Argument> CallCompiler::arrange(const Expression& call, const Callable* callable) const
{
    std::vector<Argument> arguments;
    const List<Expression> written = call.arguments();
    for (std::size_t position = 0; position < written.size(); ++position) {
        const std::string_view name = written[position]->kind == Expression::Named ? written[position]->text : "";
        if (const auto index = callable ? parameterFor(*callable, position, name) : position) {
            arguments.resize(std::max(arguments.size(), *index + 1));
            arguments[*index].expression = &written[position]->unnamed();
        }
    }
    return arguments;
}

std::optional<Operand> CallCompiler::intrinsic(CallSite& site, const Request& request)
{
    const Native* native = site.callable ? m_shared.runtime.nativeOf(*site.callable) : nullptr;
    if (!native || native->intrinsic == Native::Intrinsic::None || site.receiver != CallSite::Receiver::Value ||
        m_shared.runtime.hasAnswer(site.callable->name, site.owner) || m_shared.bindings.scope().origin == Origin::Game)
        return std::nullopt;
    const List<Expression> arguments = site.call->arguments();
    const bool appends = native->intrinsic == Native::Intrinsic::Append;
    if (arguments.size() != (appends ? 1U : 0U) || (appends && site.callable->parameters[0]->kind == Type::Any))
        return std::nullopt;
    ExpressionCompiler& expressions = m_shared.expressions;
    Operand list = expressions.compile(*site.call->receiver(), {.borrows = !appends || !hasEffect(*arguments[0])});
    Register item = 0;
    if (appends) {
        list = expressions.preserve(list, *arguments[0]);
        item = expressions.compileAs(*arguments[0], *site.callable->parameters[0]).index;
    }
    const Register result = expressions.targetOf(request);
    m_shared.builder.emit(
        {.op = appends ? Op::Append : Op::Count, .a = result, .b = list.index, .c = item, .site = &site});
    return Operand{result, site.callable->result};
}

void CallCompiler::locateOutArguments(CallSite& site, std::vector<Argument>& arguments)
{
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Argument& argument = arguments[i];
        if (argument.expression && (!site.callable || site.callable->isOut(i)) &&
            m_shared.places.isAssignable(*argument.expression)) {
            argument.place = m_shared.places.locate(*argument.expression, nullptr);
            argument.value = m_shared.places.load(*argument.place);
        }
        if (!site.callable)
            site.isLocalArgument.push_back(argument.place && argument.place->kind == Place::Local);
    }
    site.keepsArguments = site.keepsArguments || !site.callable || site.callable->hasOutParameters;
}

void CallCompiler::passDefault(const Callable& callable, std::size_t parameter, Register target)
{
    const Expression* value = callable.function->parameters[parameter]->value;
    const Type& type = *callable.parameters[parameter];
    if (const auto literal = value ? literalOf(*value) : defaultOf(type)) {
        m_shared.expressions.constant(convertKnown(*literal, type), type, target);
        return;
    }
    m_shared.builder.emit({Op::Evaluate, target}, {.expression = value, .type = &type, .callable = &callable});
    m_shared.builder.wrote(target, type);
}

void CallCompiler::pass(CallSite& site, const std::vector<Argument>& arguments, Register block)
{
    const Callable* callable = site.callable;
    const std::size_t parameterCount = callable ? callable->parameters.size() : 0;
    // The engine tells by their number which of its untyped parameters were given.
    std::size_t count = site.writtenCount = arguments.size();
    while (count < parameterCount && (callable->function->body || !callable->parameters[count]->isVoid()))
        ++count;
    site.argumentCount = count;
    for (std::size_t i = 0; i < count; ++i) {
        const Register target = m_shared.builder.allocate();
        const Type& type = i < parameterCount ? *callable->parameters[i] : m_shared.types.any();
        if (i >= arguments.size() || (!arguments[i].value && !arguments[i].expression)) {
            if (i < parameterCount)
                passDefault(*callable, i, target);
            else
                m_shared.expressions.constant({}, type, target);
        } else if (!callable && site.isLocalArgument[i]) {
            m_shared.builder.emit({Op::MoveRaw, target, arguments[i].value->index});
        } else if (arguments[i].value) {
            m_shared.expressions.convert(*arguments[i].value, type, target);
        } else {
            m_shared.expressions.compileAs(*arguments[i].expression, type, target);
        }
        m_shared.builder.freeFrom(block + 2 + i);
    }
}

void CallCompiler::emitCall(CallSite& site, Register result, Register block, Register receiver)
{
    CodeBuilder& builder = m_shared.builder;
    const Native* native = site.callable ? m_shared.runtime.nativeOf(*site.callable) : nullptr;
    const bool isOnObject = site.receiver == CallSite::Receiver::This ||
                            (site.receiver == CallSite::Receiver::Value && site.owner->isObject());
    Instruction instruction{
        .op = isOnObject ? Op::CallMethod : Op::Call, .a = result, .b = block, .c = receiver, .site = &site};
    const bool isBound = site.kind == Binding::DirectCall || site.kind == Binding::VirtualCall;
    if (isBound && native && !isOnObject && !m_shared.runtime.hasAnswer(site.callable->name, site.owner)) {
        site.latest = {.native = native, .callable = site.callable};
        instruction.op = Op::CallNative;
    }
    if (isBound && (instruction.op != Op::Call || site.receiver == CallSite::Receiver::None))
        builder.emit(instruction);
    else
        builder.emitSlow(instruction);

    if (!site.keepsArguments)
        builder.noteConsumed(site.receiver == CallSite::Receiver::None ? block + 1 : block,
                             site.argumentCount + (site.receiver == CallSite::Receiver::None ? 0 : 1));
    for (std::size_t i = 0; site.keepsArguments && i <= site.argumentCount; ++i)
        builder.wrote(block + i, m_shared.types.any());
}

void CallCompiler::writeBack(const Argument& argument, Operand changed)
{
    CodeBuilder& builder = m_shared.builder;
    const Register top = builder.top();
    const CodeBuilder::Label done = builder.newLabel();
    if (argument.place->kind != Place::Local || argument.place->use.type != changed.type ||
        changed.type->kind == Type::Any)
        builder.emitJump({Op::TestSame, changed.index, argument.value->index}, done);
    m_shared.places.store(*argument.place, changed);
    builder.bind(done);
    builder.freeFrom(top);
}

Operand CallCompiler::call(const Expression& call, const Request& request, bool isResultUsed)
{
    CodeBuilder& builder = m_shared.builder;
    CallSite& site = siteFor(call);
    site.isResultUsed = isResultUsed;
    site.positionalCount =
        call.arguments().size() - std::ranges::count(call.arguments(), Expression::Named, &Expression::kind);
    if (const auto result = intrinsic(site, request))
        return *result;
    const bool writesBack = !site.callable || site.callable->hasOutParameters;
    const Native* native = site.callable ? m_shared.runtime.nativeOf(*site.callable) : nullptr;
    const bool mayChangeReceiver = site.receiver == CallSite::Receiver::Value &&
                                   m_shared.places.isAssignable(*call.receiver()) &&
                                   (native ? native->changesSelf : !site.callable && site.owner->kind == Type::Any);
    const Register result =
        writesBack || mayChangeReceiver ? builder.allocate() : m_shared.expressions.targetOf(request);

    Argument receiver;
    if (mayChangeReceiver) {
        receiver.place = m_shared.places.locate(*call.receiver(), nullptr);
        receiver.value = m_shared.places.load(*receiver.place);
        site.keepsArguments = true;
    } else if (site.receiver == CallSite::Receiver::Value && writesBack) {
        receiver.value = m_shared.expressions.compile(*call.receiver());
    } else if (site.receiver != CallSite::Receiver::Value && call.receiver() && hasEffect(*call.receiver())) {
        m_shared.expressions.discard(*call.receiver());
    }
    std::vector<Argument> arguments = arrange(call, site.callable);
    locateOutArguments(site, arguments);

    const Register block = builder.allocate();
    Register self = 0;
    if (site.receiver == CallSite::Receiver::Value) {
        const bool staysInPlace = site.owner->isObject() &&
                                  m_shared.bindings[*call.receiver()].kind == Binding::Local && !writesBack &&
                                  !m_shared.bindings[*call.receiver()].local->has(modifiers::isStatic);
        if (receiver.value)
            self = m_shared.expressions.convert(*receiver.value, *receiver.value->type, block).index;
        else
            self = m_shared.expressions.compile(*call.receiver(), staysInPlace ? Request() : Request{block}).index;
    }
    pass(site, arguments, block);
    emitCall(site, result, block, self);

    if (receiver.place)
        writeBack(receiver, {block, receiver.value->type});
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].place)
            writeBack(arguments[i], {static_cast<Register>(block + 1 + i),
                                     site.callable ? site.callable->parameters[i] : &m_shared.types.any()});
    }
    // A late call may turn out to be of another method than the binder's candidates.
    const Operand value = builder.wrote(result, site.callable ? *site.callable->result : m_shared.types.any());
    return isResultUsed ? m_shared.expressions.convert(value, *m_shared.bindings[call].type) : value;
}

Operand CallCompiler::construct(const Expression& expression, const Type& type, const Request& request)
{
    CodeBuilder& builder = m_shared.builder;
    ExpressionCompiler& expressions = m_shared.expressions;
    const List<Expression> written = expression.arguments();
    if (type.kind != Type::Reference)
        return written.empty() ? expressions.constant(defaultOf(type), type, request.target)
                               : expressions.convert(expressions.compile(*written[0]), type);
    const Callables& constructors = m_shared.runtime.planOf(type).constructors;
    if (constructors.empty()) {
        for (const Expression* argument : written)
            expressions.discard(*argument);
        if (!type.declared)
            return expressions.constant(m_shared.runtime.unknown(type.name, &type), type, request.target);
        const Register target = expressions.targetOf(request);
        builder.emit({.op = Op::New, .a = target, .type = &type});
        return builder.wrote(target, type);
    }

    // Each layer's constructor gets the same arguments, the base's first.
    const Register object =
        request.target && builder.isTemporary(*request.target) ? *request.target : builder.allocate();
    const Callable& last = *constructors.back();
    std::vector<Argument> arguments = arrange(expression, &last);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const bool isForOne = constructors.size() == 1 && i < last.parameters.size();
        if (arguments[i].expression && !isForOne)
            arguments[i].value = expressions.compileAs(
                *arguments[i].expression, i < last.parameters.size() ? *last.parameters[i] : m_shared.types.any(),
                builder.allocate());
    }
    for (const Callable* constructor : constructors) {
        CallSite& site = builder.code().sites.emplace_back();
        site.receiver = CallSite::Receiver::This;
        site.callable = constructor;
        site.owner = &type;
        site.keepsArguments = constructor->hasOutParameters;
        site.positionalCount = std::min(arguments.size(), constructor->parameters.size());
        const Register result = builder.allocate();
        const Register block = builder.allocate();
        pass(site, {arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(site.positionalCount)}, block);
        if (constructor == constructors.front())
            builder.emit({.op = Op::New, .a = object, .type = &type});
        emitCall(site, result, block, object);
        builder.freeFrom(result);
    }
    return builder.wrote(object, type);
}

} // namespace walkerscope::enforce
