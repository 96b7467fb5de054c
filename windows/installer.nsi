; Installs elobook for one user, with no administrator. build.py defines VERSION, FILES and INSTALLER.

Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
Name "elobook"
OutFile "${INSTALLER}"

!include MUI2.nsh
!include WinVer.nsh

!define PROGRAM "$LOCALAPPDATA\Programs\elobook"
; OneDrive synchronises Documents and Desktop, and would copy a ledger in the middle of a change. It leaves this alone.
!define LEDGERS "$PROFILE\elobook"
!define MENU "$SMPROGRAMS\elobook"
!define REGISTERED "Software\Microsoft\Windows\CurrentVersion\Uninstall\elobook"

!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Open
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(LedgerStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString Welcome ${LANG_ENGLISH} "This installs elobook ${VERSION} for you alone.$\n$\nYour ledger is kept in ${LEDGERS}. Upgrading and uninstalling leave it as it is."
LangString Welcome ${LANG_JAPANESE} "elobook ${VERSION} をこのユーザー用にインストールします。$\n$\n台帳は ${LEDGERS} に保存されます。更新やアンインストールをしても、台帳はそのまま残ります。"
LangString Finished ${LANG_ENGLISH} "Start elobook from the Start menu. It opens in your browser.$\n$\nKeep its black window open while you work, and close it when you have finished."
LangString Finished ${LANG_JAPANESE} "スタートメニューから elobook を起動すると、ブラウザーで開きます。$\n$\n作業中は黒いウィンドウを開いたままにし、終わったら閉じてください。"
LangString LedgerStays ${LANG_ENGLISH} "This removes the program. Your ledger and its backups stay in ${LEDGERS}."
LangString LedgerStays ${LANG_JAPANESE} "プログラムを削除します。台帳とバックアップは ${LEDGERS} に残ります。"
LangString Running ${LANG_ENGLISH} "elobook is running. Close its black window, then try again."
LangString Running ${LANG_JAPANESE} "elobook が実行中です。黒いウィンドウを閉じてから、再試行してください。"
LangString TooOld ${LANG_ENGLISH} "elobook needs 64-bit Windows 10 or later."
LangString TooOld ${LANG_JAPANESE} "elobook には 64 ビット版の Windows 10 以降が必要です。"
LangString Code ${LANG_ENGLISH} "en"
LangString Code ${LANG_JAPANESE} "ja"

; Windows will not delete a program that is running, so this is also the test for one.
!macro RemovePython
  ${Do}
    Delete "${PROGRAM}\python\python.exe"
    ${IfNot} ${FileExists} "${PROGRAM}\python\python.exe"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      Abort "$(Running)"
    ${EndIf}
  ${Loop}
  RMDir /r "${PROGRAM}\python"
!macroend

Function .onInit
  StrCpy $INSTDIR "${PROGRAM}"
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function Open
  ExecShell "" "${MENU}\elobook.lnk"
FunctionEnd

Section
  !insertmacro RemovePython
  SetOutPath "${PROGRAM}"
  File /r "${FILES}/*"
  WriteUninstaller "${PROGRAM}\uninstall.exe"

  SetOutPath "${LEDGERS}"  ; The shortcuts start there.
  CreateDirectory "${MENU}"
  CreateShortcut "${MENU}\elobook.lnk" "${PROGRAM}\python\python.exe" '-m ledger_cli --language $(Code) open "${LEDGERS}\elobook.db"' "${PROGRAM}\elobook.ico"
  CreateShortcut "${MENU}\elobook commands.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=${PROGRAM};%PATH%"'
  CreateShortcut "${MENU}\elobook folder.lnk" "${LEDGERS}"

  WriteRegStr HKCU "${REGISTERED}" DisplayName "elobook"
  WriteRegStr HKCU "${REGISTERED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTERED}" DisplayIcon "${PROGRAM}\elobook.ico"
  WriteRegStr HKCU "${REGISTERED}" UninstallString '"${PROGRAM}\uninstall.exe"'
  WriteRegDWORD HKCU "${REGISTERED}" NoModify 1
  WriteRegDWORD HKCU "${REGISTERED}" NoRepair 1
SectionEnd

; Only what was installed is removed, by name.
Section Uninstall
  !insertmacro RemovePython
  Delete "${PROGRAM}\elobook.cmd"
  Delete "${PROGRAM}\elobook.ico"
  Delete "${PROGRAM}\LICENCES.txt"
  Delete "${PROGRAM}\uninstall.exe"
  RMDir "${PROGRAM}"
  Delete "${MENU}\elobook*.lnk"
  RMDir "${MENU}"
  DeleteRegKey HKCU "${REGISTERED}"
SectionEnd
