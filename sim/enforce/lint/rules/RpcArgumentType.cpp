#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

bool passesFor(const Expression& value, std::string_view given, std::string_view wanted)
{
    const bool isLiteral = value.kind == Expression::Integer;
    return given == wanted || (given == "bool" && wanted == "int") ||
           (isLiteral && value.text == "0" && wanted == "float") ||
           (isLiteral && (value.text == "0" || value.text == "1") && wanted == "bool");
}

void checkRpcArgumentType(Linter& linter)
{
    for (const RpcCall& rpc : linter.rpcCalls()) {
        // An override has the same parameters, and an overload cannot be told.
        if (rpc.handlers.empty() || std::ranges::count(rpc.handlers, rpc.handlers.front().owner, &Method::owner) > 1)
            continue;
        const Function& handler = *rpc.handlers.front().function;
        for (std::size_t place = 0; place < rpc.values().size() && rpc.values().size() <= handler.parameters.size();
             ++place) {
            const Expression& value = *rpc.values()[place];
            const Variable& parameter = *handler.parameters[place];
            const std::string_view given = linter.body(rpc.within).typeOf(value).plainName();
            const std::string_view wanted =
                parameter.isArray ? "" : linter.program().resolve(*parameter.type).plainName();
            if (given.empty() || wanted.empty())
                continue;
            linter.countJudged();
            if (!passesFor(value, given, wanted))
                linter.report(
                    *rpc.within.owner, value.place,
                    fmt::format("{} takes {} as {}, and is given {}", handler.name, parameter.name, wanted, given),
                    fmt::format("put the value into a variable of type {} first, or change the parameter", wanted));
        }
    }
}

} // namespace

Rule rpcArgumentType()
{
    return {"rpc-argument-type",
            Rule::Warning,
            "A plain value given to an RPC has another type than the handler's parameter",
            "An ordinary call converts its values, and Rpc() cannot: it sends each as the type that it has. A bool for "
            "an int passes, as do a literal 0 for a float and 0 or 1 for a bool.",
            R"(class Door : ScriptComponent
{
	void Open(int side) { Rpc(RpcDo_Open, side); }

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Open(float side) { Print(side); }
})",
            R"(class Door : ScriptComponent
{
	void Open(int side) { Rpc(RpcDo_Open, side); }

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Open(int side) { Print(side); }
})",
            checkRpcArgumentType};
}

} // namespace walkerscope::enforce::rules
