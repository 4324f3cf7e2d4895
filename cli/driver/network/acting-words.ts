// The words by which a control or an address says that it changes something. Each is matched whole, so "Deleted
// items" names no deed.

/** Verbs that name no screen. */
const DEEDS = [
  // English
  `logout logoff signout signoff delete del remove rm destroy erase purge wipe discard revoke unsubscribe subscribe
  deactivate activate disable enable reset restart reboot shutdown terminate kill suspend unsuspend resume ban unban
  unblock unlock approve reject decline deny accept confirm publish unpublish submit send resend toggle cancel abort
  restore unarchive revert rollback undo redo regenerate rotate renew uninstall disconnect unlink detach
  impersonate flush truncate dismiss acknowledge unfollow unpin upvote downvote execute prune reindex rebuild retry`,
  // German, Dutch, Swedish, Danish and Norwegian
  `abmelden ausloggen loschen loeschen entfernen leeren verwerfen widerrufen abbestellen kundigen deaktivieren
  aktivieren zurucksetzen sperren entsperren genehmigen freigeben ablehnen bestatigen veroffentlichen senden absenden
  stornieren abbrechen archivieren wiederherstellen uitloggen afmelden verwijder verwijderen wissen annuleren
  bevestigen goedkeuren archiveren verzenden radera avbryt bekrafta slet slett fjern`,
  // French
  `deconnexion deconnecter supprimer effacer retirer vider revoquer desabonner desinscrire desactiver activer
  reinitialiser redemarrer approuver rejeter refuser accepter confirmer valider publier envoyer annuler archiver
  restaurer resilier`,
  // Spanish, Portuguese and Italian
  `salir desconectar eliminar borrar quitar vaciar revocar desactivar activar restablecer reiniciar aprobar rechazar
  aceptar confirmar publicar enviar cancelar archivar restaurar sair excluir apagar remover esvaziar desativar ativar
  redefinir aprovar rejeitar aceitar arquivar esci disconnetti elimina eliminare cancella rimuovi svuota disattiva
  attiva reimposta approva rifiuta accetta conferma pubblica invia annulla archivia ripristina`,
  // Polish, Czech, Turkish, Finnish, Indonesian and Vietnamese
  `wyloguj usun anuluj zatwierdz potwierdz wyslij odhlasit smazat odstranit zrusit cikis sil kaldir iptal onayla poista
  keluar hapus xoa`,
  // Russian, Ukrainian, Greek, Arabic, Hebrew and Hindi
  `выйти выход удалить очистить отозвать отписаться отключить включить сбросить перезапустить одобрить отклонить
  подтвердить опубликовать отправить отменить архивировать восстановить заблокировать вийти видалити скасувати
  αποσυνδεση διαγραφη خروج حذف إزالة إلغاء התנתק התנתקות מחק מחיקה हटाएं हटाएँ लॉगआउट`,
];
const DEED_PHRASES = `log out,log off,log me out,sign out,sign off,sign me out,end session,switch user,switch account,
  close account,shut down,turn on,turn off,opt out,mark as,mark all,mark read,mark unread,move to,add to,empty trash,
  empty the,empty bin,cerrar sesion,cerrar la sesion,darse de baja,terminar sessao,encerrar sessao,logga ut,logg ut,log ud,
  ta bort,kirjaudu ulos,neu starten,oturumu kapat,đang xuat`;
/** For scripts without spaces. A mark of the past, as in 已删除 and 削除済み, makes a state of the verb. */
const DEED_SIGNS =
  /(?<![已待未]|最近)(退出|登出|注销|註銷|删除|刪除|移除|清空|清除|撤销|撤銷|重置|重設|重启|重啟|停用|禁用|启用|啟用|批准|核准|拒绝|拒絕|确认|確認|确定|確定|提交|送出|发送|發送|傳送|取消|退订|退訂|ログアウト|サインアウト|ログオフ|削除|消去|解除|退会|解約|リセット|再起動|無効化|有効化|承認|却下|送信|取り消|キャンセル|空にする|로그아웃|삭제|제거|탈퇴|해지|초기화|비활성화|승인|거부|전송|취소|비우기|ออกจากระบบ|ลบ)(?!済|され|した|待ち|履歴|记录|記錄|紀錄|된|됨|한 | ?내역)/;

/** Verbs that also name screens: the Archive is a section, and to archive is a deed. */
const DOUBTFUL = `archive trash block lock close clear empty star unstar like unlike flag pin follow watch mute mark vote
  start stop pause sync install upgrade deploy duplicate clone copy complete finish resolve reopen refund pay buy leave
  join claim assign merge hide snooze trigger generate drop exit quit apply move promote`;
const DOUBTFUL_SIGNS =
  /归档|歸檔|封存|アーカイブ|보관|发布|發布|發佈|公開|同步|同期|停止|运行|執行|実行|실행|复制|複製/;

/** Lower case without accents, as words. `signOut`, `sign_out` and "Sign out" are the same. */
export function toWords(text: string): string[] {
  return fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase()
    .replaceAll("ı", "i");
}

const deeds = new Set(toWords(DEEDS.join(" ")));
const phrases = DEED_PHRASES.split(",").map((phrase) => ` ${toWords(phrase).join(" ")} `);
const doubtful = new Set(toWords(DOUBTFUL));

export function namesDeed(text: string): boolean {
  const words = toWords(text);
  const line = ` ${words.join(" ")} `;
  // "Del" is a verb by itself, and elsewhere Spanish or Italian for "of the".
  const isVerb = (word: string, index: number): boolean => deeds.has(word) && (word !== "del" || index === 0);
  return words.some(isVerb) || phrases.some((phrase) => line.includes(phrase)) || DEED_SIGNS.test(text);
}

/** Whether the text begins with a word that may be a deed or a screen. */
export function mayNameDeed(text: string): boolean {
  return doubtful.has(toWords(text)[0] ?? "") || DOUBTFUL_SIGNS.test(text);
}
