import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const components: Components = {
  a: ({ href, children }) => (
    <a className="markdown-link" href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  // Loading an image would tell its host whatever an agent had put in the address.
  img: ({ src, alt }) => (
    <a className="markdown-link" href={src} title={src} target="_blank" rel="noreferrer">
      Image: {alt || src}
    </a>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

/** HTML in the text is shown as text. */
export const Markdown = memo(({ children }: { children: string }) => (
  <div className="markdown">
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {children}
    </ReactMarkdown>
  </div>
));
