// Classes and types as values, and invokers.

#include "sim/enforce/library/Library.h"

#include <ranges>

namespace walkerscope::enforce {
namespace {

const RunType* typeIn(const ScriptValue& value)
{
    return value.as<TypeRef>() ? value.as<TypeRef>()->type : nullptr;
}

ScriptValue inherits(NativeCall& call, const RunType* type)
{
    const RunType* base = typeIn(call[0]);
    if (!type || !base || type->isA(*base))
        return type && base;
    return !type->declared || call.interpreter.types().layoutOf(*type).lacksBase ? call.unknown() : false;
}

/// An enum's values, in their order.
std::vector<const Field*> valuesOfEnum(NativeCall& call, const RunType* type)
{
    std::vector<const Field*> values;
    if (!type || !type->isEnum())
        call.interpreter.needAnswer(call.callable.name);
    for (const Scope& scope : std::views::reverse(call.interpreter.types().layoutOf(*type).layers)) {
        for (const Variable* variable : scope.layer->declaration->fields)
            values.push_back(call.interpreter.types().memberOf(*type, variable->name));
    }
    call.interpreter.spendSteps(values.size());
    return values;
}

void addTypename(Library& library)
{
    const auto valueAt = [](NativeCall& call, std::size_t place) {
        const auto values = valuesOfEnum(call, typeIn(call.self));
        return values[call.interpreter.checkedIndex(call[place], values.size())];
    };
    library.addClass("typename", "static const typename Empty = null;")
        .add("string ToString()", [](NativeCall& call) { return printed(call.self); })
        .add("bool IsInherited(typename baseType)", [](NativeCall& call) { return inherits(call, typeIn(call.self)); })
        .add("Managed Spawn()",
             [](NativeCall& call) {
                 const RunType* type = typeIn(call.self);
                 return !type ? ScriptValue() : type->declared ? call.interpreter.construct(*type) : call.unknown();
             })
        .add("int GetVariableCount()",
             [](NativeCall& call) { return static_cast<std::int32_t>(valuesOfEnum(call, typeIn(call.self)).size()); })
        .add("string GetVariableName(int vIdx)",
             [=](NativeCall& call) { return std::string(valueAt(call, 0)->variable->name); })
        .add("typename GetVariableType(int vIdx)",
             [=](NativeCall& call) { return TypeRef{valueAt(call, 0)->use.type}; })
        .add("bool GetVariableValue(Class inst, int vIdx, out void val)",
             [=](NativeCall& call) {
                 call.give(2, call.interpreter.staticValue(*valueAt(call, 1)));
                 return true;
             })
        .add("static string EnumToString(typename e, int enumValue)",
             [](NativeCall& call) -> ScriptValue {
                 if (!typeIn(call[0]) || !typeIn(call[0])->isEnum())
                     return call.unknown();
                 for (const Field* value : valuesOfEnum(call, typeIn(call[0]))) {
                     if (call.interpreter.staticValue(*value).isSameAs(call[1]))
                         return std::string(value->variable->name);
                 }
                 return "unknown";
             })
        .add("static int StringToEnum(typename e, string enumName)", [](NativeCall& call) -> ScriptValue {
            for (const Field* value : valuesOfEnum(call, typeIn(call[0]))) {
                if (value->variable->name == call[1].text())
                    return call.interpreter.staticValue(*value);
            }
            return -1;
        });
}

void addInvoker(Library& library)
{
    library.declare("typedef ScriptInvokerBase<func> ScriptInvoker; typedef ScriptInvoker ScriptInvokerVoid;");
    library.addClass("ScriptInvokerBase<Class T> : Managed")
        .addForUnknowns("void Insert(T fn)",
                        [](NativeCall& call) {
                            call.interpreter.spendBytes(2 * sizeof(ScriptValue));
                            call.object().items.push_back(call[0]);
                        })
        .addForUnknowns("void Remove(T fn)",
                        [](NativeCall& call) {
                            call.interpreter.spendSteps(call.object().items.size() / 8);
                            std::erase_if(call.object().items,
                                          [&call](const ScriptValue& item) { return item.isSameAs(call[0]); });
                        })
        .add("void Clear()", [](NativeCall& call) { call.object().items.clear(); })
        .addForUnknowns("void Invoke()", [](NativeCall& call) {
            call.interpreter.spendSteps(call.object().items.size());
            for (const ScriptValue& item : Arguments(call.object().items)) {
                const auto* function = item.as<FunctionRef>();
                if (!function || !(function->self || function->callable->isStatic()))
                    continue;
                ScriptValue self = function->self;
                Arguments arguments = call.rest(0);
                call.interpreter.call(*function->callable, self, arguments);
            }
        });
}

} // namespace

void addReflection(Library& library)
{
    library.declare(
        "class Managed {} class ScriptAndConfig : Managed {} class func {} class handle64 {} class pointer {}");
    library.addClass("Class")
        .add("string ClassName()", [](NativeCall& call) { return call.object().type->name; })
        .add("typename Type()", [](NativeCall& call) { return TypeRef{call.object().type}; })
        .add("string ToString()", [](NativeCall& call) { return printed(call.self); })
        .add("bool IsInherited(typename type)", [](NativeCall& call) {
            const ScriptValue answer = inherits(call, call.object().type);
            return call.object().mayBeOfAnyHeir && !answer.toBool() ? call.unknown() : answer;
        });
    addTypename(library);
    addInvoker(library);
}

} // namespace walkerscope::enforce
