; Installs for one user, so it needs no administrator. packaging/windows/build defines FOLDER, VERSION, OUTPUT and WORK.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name Walkerscope
OutFile "${OUTPUT}"
Icon "${WORK}/generated/windows/walkerscope.ico"

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Walkerscope"
!define FILE_TYPE "Walkerscope.Recording"
!define WINDOW "$INSTDIR\walkerscope-window.exe"
InstallDir "$LOCALAPPDATA\Programs\Walkerscope"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!macro TellTheDesktop
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
    ; An earlier version knows best which files were its own.
    IfFileExists "$INSTDIR\uninstall.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'

    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Walkerscope.lnk" "${WINDOW}"

    WriteRegStr HKCU "Software\Classes\.wrec" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Walkerscope recording"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro TellTheDesktop

    WriteRegStr HKCU "${LISTING}" DisplayName Walkerscope
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Settings and cached recordings are the user's, and stay.
Section Uninstall
    !include "${WORK}/remove.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Walkerscope.lnk"

    ReadRegStr $0 HKCU "Software\Classes\.wrec" ""
    StrCmp $0 "${FILE_TYPE}" 0 +2
    DeleteRegKey HKCU "Software\Classes\.wrec"
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellTheDesktop
SectionEnd
