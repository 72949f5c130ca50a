// Two things that SimCord's page lacks: it brings each answer on screen, and resets a used menu.
// This is appended to SimCord's own module, whose `selections` it uses.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let shown = new Map(); // each message's id, and what it said
  let isScheduled = false;

  // Opening a menu also rebuilds its message, so only the embeds and buttons are compared.
  const wording = (message) =>
    [...message.querySelectorAll(".embed-card, .component-row > button")]
      .map((part) => part.textContent)
      .join("\n");

  // The newest message that has arrived or been redrawn.
  const findAnswer = () => {
    const messages = [...list.querySelectorAll(":scope > [data-message-id]")];
    const before = shown;
    const newest = [...before.keys()].at(-1) ?? 0n;
    shown = new Map(messages.map((each) => [BigInt(each.dataset.messageId), wording(each)]));
    return messages.findLast((each) => {
      const id = BigInt(each.dataset.messageId);
      return before.has(id) ? before.get(id) !== shown.get(id) : id > newest;
    });
  };

  // The end of the message is in view, or its start if it is taller than the screen.
  const reveal = (message) => {
    const frame = timeline.getBoundingClientRect();
    const box = message.getBoundingClientRect();
    timeline.scrollTop += Math.min(box.top - frame.top, Math.max(0, box.bottom - frame.bottom + 16));
  };

  // A menu that kept its choice would ignore the same choice a second time.
  const resetUsedMenu = () => {
    const menus = [...list.querySelectorAll(".preview-select:not(.is-open)")];
    const key = menus.map((each) => each.dataset.controlKey).find((each) => selections.values(each).length);
    if (key) selections.clearSelection(key);
    return Boolean(key);
  };

  // SimCord restores its own scroll position until it is ready, so this waits for that.
  const follow = () => {
    const { ready, pendingAction } = window.simcordPreview ?? {};
    if (!ready || pendingAction || resetUsedMenu()) return requestAnimationFrame(follow);
    isScheduled = false;
    const answer = findAnswer();
    if (answer) reveal(answer);
  };

  new MutationObserver(() => {
    if (!isScheduled) requestAnimationFrame(follow);
    isScheduled = true;
  }).observe(list, { childList: true, subtree: true });

  // Another seat sees other messages, and starts at the last of them.
  document.getElementById("viewer-picker").addEventListener("change", () => shown.clear());
}
