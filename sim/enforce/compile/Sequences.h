#pragma once

// Runs of instructions that are common enough to be executed with one dispatch. The first instruction gets the
// sequence's operation. The others stay as they are, so a jump or SlowPath can still go on from any of them.

#include "sim/enforce/compile/Code.h"

namespace walkerscope::enforce {

/// Only the last operation may jump or call.
struct Sequence {
    static constexpr std::size_t longest = 3;

    template <typename... Ops>
    constexpr Sequence(Ops... given) : ops{given...}, length(sizeof...(given))
    {
    }

    std::array<Op, longest> ops;
    std::size_t length;
};

/// The first row that matches is used.
inline constexpr Sequence sequences[] = {
    // The ends of loops.
    {Op::AddIntConstant, Op::Count, Op::TestLess},
    {Op::AddIntConstant, Op::TestLess},
    {Op::AddIntConstant, Op::TestLessEqual},
    {Op::AddIntConstant, Op::TestLessConstant},
    {Op::AddIntConstant, Op::TestLessEqualConstant},
    {Op::AddInt, Op::TestLess},
    {Op::AddInt, Op::TestLessEqual},
    {Op::AddInt, Op::TestLessConstant},
    {Op::AddInt, Op::TestLessEqualConstant},
    {Op::Clear, Op::TestNextItem},
    // Conditions.
    {Op::RemainderIntConstant, Op::TestEqualConstant},
    {Op::AndIntConstant, Op::TestEqualConstant},
    {Op::Constant, Op::TestEqual},
    {Op::Constant, Op::TestLessFloat},
    {Op::Constant, Op::TestLessEqualFloat},
    {Op::GetStatic, Op::TestEqual},
    {Op::GetItem, Op::Test},
    {Op::GetItem, Op::TestLess},
    {Op::BorrowOwnField, Op::Test},
    {Op::Truth, Op::SkipRight},
    // Arithmetic.
    {Op::MultiplyInt, Op::AddInt},
    {Op::MultiplyIntConstant, Op::AddInt},
    {Op::MultiplyIntConstant, Op::AddIntConstant},
    {Op::AddInt, Op::AndIntConstant},
    {Op::AddInt, Op::RemainderIntConstant},
    {Op::MultiplyFloat, Op::AddFloat},
    {Op::MultiplyFloat, Op::SubtractFloat},
    {Op::MultiplyFloat, Op::MultiplyFloat},
    {Op::MultiplyFloatConstant, Op::AddFloat},
    {Op::Constant, Op::ScaleVector, Op::AddVector},
    {Op::ScaleVector, Op::AddVector},
    // Fields and items.
    {Op::GetOwnField, Op::AddIntConstant, Op::SetOwnField},
    {Op::GetOwnField, Op::AddInt, Op::SetOwnField},
    {Op::GetOwnField, Op::AddFloat, Op::SetOwnField},
    {Op::GetOwnField, Op::GetOwnField},
    {Op::GetField, Op::GetField},
    {Op::BorrowOwnField, Op::GetItem},
    {Op::BorrowItem, Op::GetItem},
    {Op::Constant, Op::SetItem},
    {Op::Constant, Op::Append},
    // Calls.
    {Op::Move, Op::Move, Op::Call},
    {Op::Move, Op::Move},
    {Op::Move, Op::Call},
    {Op::Move, Op::CallMethod},
    {Op::AddIntConstant, Op::Call},
    {Op::AddInt, Op::Return},
    {Op::GetOwnField, Op::Return},
    {Op::Constant, Op::Return},
};

/// Gives each instruction that begins a sequence that sequence's operation.
void joinSequences(Code& code);

} // namespace walkerscope::enforce
