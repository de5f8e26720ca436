// walkerscope-window.exe starts walkerscope.exe without a console, and shows in a box why it failed, if it does. One
// program cannot both behave in a console and start without one.

#include <windows.h>

#include <array>
#include <filesystem>

namespace {

constexpr int failed = 2;

int tell(const std::string& utf8)
{
    std::wstring text(utf8.size(), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), text.data(),
                        static_cast<int>(text.size()));
    MessageBoxW(nullptr, text.c_str(), L"Walkerscope", MB_ICONERROR);
    return failed;
}

std::string lastWordsOf(HANDLE pipe)
{
    std::string said;
    std::array<char, 1024> piece{};
    for (DWORD count = 0; ReadFile(pipe, piece.data(), piece.size(), &count, nullptr) != 0;)
        said = said.substr(said.size() - std::min(said.size(), piece.size())).append(piece.data(), count);
    return said;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
int WINAPI wWinMain(HINSTANCE, HINSTANCE, wchar_t* arguments, int)
try {
    std::wstring self(32'768, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size())));
    const std::wstring program = std::filesystem::path(self).replace_filename(L"walkerscope.exe");
    std::wstring line = L'"' + program + L"\" " + arguments;

    HANDLE messages = nullptr;
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    CreatePipe(&messages, &startup.hStdError, nullptr, 0);
    SetHandleInformation(startup.hStdError, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION process{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr,
                       &startup, &process) == 0)
        return tell("walkerscope.exe cannot be started. Unpack the whole zip, and keep its files together.");
    CloseHandle(startup.hStdError);
    AllowSetForegroundWindow(process.dwProcessId);

    const std::string said = lastWordsOf(messages);
    DWORD status = 0;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    return status == failed ? tell(said) : static_cast<int>(status);
} catch (...) {
    return failed;
}
