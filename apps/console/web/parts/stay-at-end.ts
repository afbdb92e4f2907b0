import { useEffect } from "react";

const NEAR_PIXELS = 80;

/** Keeps the end of a growing page in view, unless the reader has scrolled away from it. */
export function useStayAtEnd(): void {
  useEffect(() => {
    let height = 0;
    const observer = new ResizeObserver(() => {
      const wasAtEnd = scrollY + innerHeight >= height - NEAR_PIXELS;
      height = document.documentElement.scrollHeight;
      if (wasAtEnd) scrollTo(0, height);
    });
    observer.observe(document.body);
    return () => {
      observer.disconnect();
      scrollTo(0, 0);
    };
  }, []);
}
