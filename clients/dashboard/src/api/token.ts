import { Observable } from "../ui/observable";
import { withStorage } from "../ui/storage";

const KEY = "frameproof-token";

/** The access token, and the calls that wait for the user to give one. */
class Token extends Observable {
  value = "";
  /** Why the user is being asked for one, if they are. */
  question: "needed" | "refused" | "another" | undefined;
  private waiting: (() => void)[] = [];

  constructor() {
    super();
    withStorage(() => {
      this.value = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "";
    });
  }

  /** Resolves once there is a token to try after `refused`. */
  replace(refused: string): Promise<void> {
    if (refused !== this.value) return Promise.resolve();
    this.ask(refused ? "refused" : "needed");
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  ask(question: Token["question"]) {
    this.question = question;
    this.notify();
  }

  set(value: string, remember: boolean) {
    this.forget();
    this.value = value;
    withStorage(() => {
      (remember ? localStorage : sessionStorage).setItem(KEY, value);
    });
    this.ask(undefined);
    for (const resume of this.waiting.splice(0)) resume();
  }

  forget() {
    this.value = "";
    withStorage(() => {
      sessionStorage.removeItem(KEY);
      localStorage.removeItem(KEY);
    });
  }
}

export const token = new Token();
