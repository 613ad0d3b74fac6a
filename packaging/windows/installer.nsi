; For one user, with no administrator's rights. scripts/package gives VERSION, TREE and OUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hindsight"
!define AUTOSTART "Software\Microsoft\Windows\CurrentVersion\Run"

Name "Hindsight"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Hindsight"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Hindsight ${VERSION}"

!define MUI_ICON hindsight.ico
!define MUI_UNICON hindsight.ico
!define MUI_WELCOMEPAGE_TEXT "Hindsight is a chess trainer that drills the mistakes from your own games.$\r$\n$\r$\nIt is installed for you alone. If you have an older version, your games and your progress are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Hindsight.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Hindsight will be removed. Your games, your progress and your backups stay on this computer."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot replace or delete a program while it runs.
!macro RemoveProgram
  nsExec::Exec '"$INSTDIR\bin\hindsight.exe" quit'
  Pop $0
  ${Do}
    ${For} $1 1 25
      Delete "$INSTDIR\bin\hindsight.exe"
      ${IfNot} ${FileExists} "$INSTDIR\bin\hindsight.exe"
        ${ExitFor}
      ${EndIf}
      Sleep 200
    ${Next}
    ${IfNot} ${FileExists} "$INSTDIR\bin\hindsight.exe"
      ${ExitDo}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Hindsight is still running. Choose Quit in its page, and try again." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  RMDir /r "$INSTDIR\docs"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${TREE}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Hindsight.lnk" "$INSTDIR\Hindsight.exe"

  WriteRegStr HKCU "${LISTING}" DisplayName Hindsight
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Hindsight.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The Hindsight project"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Only what was installed is deleted. The data is in another folder.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Hindsight.lnk"
  Delete "$INSTDIR\Hindsight.exe"
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\CHANGELOG.md"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR\bin"
  RMDir "$INSTDIR"
  DeleteRegValue HKCU "${AUTOSTART}" Hindsight
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
