/** All that the server said in answer to one line, without the news that came meanwhile. */
export class Reply {
  /** @param {Message[]} messages */
  constructor(messages) {
    this.messages = messages;
    this.error = messages.find((message) => message.type === 'error');
    this.scene = messages.findLast((message) => message.type === 'scene');
  }

  /**
   * @template {keyof Topics} T
   * @param {T} topic
   */
  infos(topic) {
    const found = this.messages.filter((each) => each.type === 'info' && each.topic === topic);
    return /** @type {(Topics[T] & {text: string})[]} */ (/** @type {unknown} */ (found));
  }

  /**
   * @template {keyof Topics} T
   * @param {T} topic
   */
  info(topic) {
    return this.infos(topic).at(-1);
  }
}
